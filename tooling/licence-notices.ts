import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
}

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license, author }: Manifest = JSON.parse(read("package.json"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map(read);
  if (!license && texts.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  const heading = [`${name} ${version}`, license, typeof author === "object" ? author.name : author];
  return [heading.filter(Boolean).join(", "), ...texts].join("\n\n");
}

/** A bundle is a copy of its dependencies, and their licences ask that their notices go with every copy. */
export function writeLicenceNotices(bundledFiles: Iterable<string>, folder: string): void {
  const packages = new Set([...bundledFiles].flatMap((file) => file.replaceAll("\\", "/").match(PACKAGE_FOLDER) ?? []));
  const notices = [...packages].map(noticeOf).sort();
  writeFileSync(join(folder, "THIRD-PARTY-NOTICES.txt"), `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
}
