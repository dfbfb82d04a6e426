import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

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
export const licenceNotices: Plugin = {
  name: "licence-notices",
  setup(build): void {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      if (!metafile) return;
      const folders = new Set(Object.keys(metafile.inputs).flatMap((input) => input.match(PACKAGE_FOLDER) ?? []));
      const notices = [...folders].map(noticeOf).sort();
      const folder = build.initialOptions.outdir ?? "dist";
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, "THIRD-PARTY-NOTICES.txt"), `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
    });
  },
};
