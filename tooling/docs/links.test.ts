import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readPage } from "./markdown";

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const packages = ["apps", "packages"].flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
const manual = filesIn("docs").filter((path) => path.endsWith(".md"));
const besidePackages = packages.flatMap((folder) => ["README.md", "CHANGELOG.md"].map((name) => join(folder, name)));
const pages = ["README.md", "CONTRIBUTING.md", ...manual, ...besidePackages.filter(existsSync)];

function isBroken(target) {
  const [path, anchor] = target.split("#");
  return !existsSync(path) || (anchor !== undefined && !readPage(path).anchors.includes(anchor));
}

const targetsOf = (page) =>
  readPage(page)
    .links.filter((link) => !URL.canParse(link))
    .map((link) => (link.startsWith("#") ? page + link : join(dirname(page), link)));

test.each(pages)("every link in %s leads to a file and a heading", (page) => {
  expect(targetsOf(page).filter(isBroken)).toEqual([]);
});

test("the README links to every page", () => {
  expect(targetsOf("README.md")).toEqual(expect.arrayContaining(manual));
});

test("every page that the source or a package's own pages name is there", () => {
  // These two write files of their own under docs/, as a task and as an example for the model.
  const source = packages
    .flatMap((folder) => filesIn(join(folder, "src")))
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path) && !/compare.built-in|shapes.patch\.ts/.test(path));
  const named = [...source, ...pages].flatMap(
    (path) => readFileSync(path, "utf8").match(/(?<![\w/])docs\/[\w/-]+\.md(#[\w-]+)?/g) ?? [],
  );
  expect(named).not.toEqual([]);
  expect(named.filter(isBroken)).toEqual([]);
});
