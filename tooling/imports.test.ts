import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";

const LAYERS = ["packages/sse", "packages/core", "apps/proxy", "apps/cli"];
const nameOf = (folder) => `@dragoman/${folder.split("/")[1]}`;

const importsIn = (text) => ts.preProcessFile(text, true, true).importedFiles.map((each) => each.fileName);

function sourcesOf(folder) {
  const files = readdirSync(join(folder, "src"), { recursive: true }).map((file) => join(folder, "src", file));
  return files
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file) && !file.includes("/testing/"))
    .map((file) => {
      const text = readFileSync(file, "utf8");
      return { file, text, imports: importsIn(text) };
    });
}

function globalsIn({ file, text }) {
  const found = [];
  const visit = (node) => {
    const isProperty = node.parent?.name === node;
    if (ts.isIdentifier(node) && !isProperty) {
      found.push(ts.isPropertyAccessExpression(node.parent) ? node.parent.getText() : node.text);
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
  return found;
}

describe.each(LAYERS)("%s", (folder) => {
  test("imports only from the layers below it", () => {
    const below = LAYERS.slice(0, LAYERS.indexOf(folder)).map(nameOf);
    const isWrong = (file, name) =>
      name.startsWith(".")
        ? relative(folder, resolve(file, "..", name)).startsWith("..")
        : name.startsWith("@dragoman/") && !below.includes(name.split("/").slice(0, 2).join("/"));
    const sources = sourcesOf(folder);
    expect(sources.length).toBeGreaterThan(0);
    expect(sources.flatMap(({ file, imports }) => imports.filter((name) => isWrong(file, name)))).toEqual([]);
  });
});

/** In each source tree, a folder imports only those before it. Files at the root come last. */
const FOLDERS = {
  "packages/core": "json model providers wires tools guards history recovery codex turn",
  "apps/proxy": "home programs compression upstream store providers threads services observe spending server",
  "apps/cli":
    "terminal system toml config codex providers shell running observe launch install trials scenarios compare doctor completion commands program",
};

/** The two folders, side by side at any depth, that an import leads from and to. None if either end is a file there. */
function edgeBetweenSiblings(file, name) {
  const target = join(file, "..", name);
  const isFolder = !existsSync(`${target}.ts`) && existsSync(join(target, "index.ts"));
  const from = dirname(file).split(sep);
  const to = (isFolder ? target : dirname(target)).split(sep);
  const fork = from.findIndex((part, depth) => part !== to[depth]);
  if (fork === -1 || fork >= to.length) return [];
  return [{ from: from.slice(0, fork + 1).join("/"), to: to.slice(0, fork + 1).join("/") }];
}

/** The imports between these files. One that leads elsewhere, such as to a style sheet, can be part of no circle. */
function edgesBetweenFiles(sources) {
  const files = new Set(sources.map(({ file }) => file));
  return sources.flatMap(({ file, imports }) =>
    imports
      .filter((name) => name.startsWith("."))
      .flatMap((name) => ["", ".ts", ".tsx", "/index.ts"].map((ending) => join(file, "..", name + ending)))
      .filter((to) => files.has(to))
      .map((to) => ({ from: file, to })),
  );
}

function edgesInCircles(edges) {
  const next = new Map();
  for (const { from, to } of edges) next.set(from, [...(next.get(from) ?? []), to]);
  const reachableFrom = (start) => {
    const reached = new Set([start]);
    for (const each of reached) for (const to of next.get(each) ?? []) reached.add(to);
    return reached;
  };
  const circular = edges.filter(({ from, to }) => reachableFrom(to).has(from));
  return [...new Set(circular.map(({ from, to }) => `${from} imports ${to}`))];
}

test("a circle of files is found through a type, a re-export and a lazy import", () => {
  const texts = {
    "a.ts": 'import type { B } from "./b";',
    "b/index.ts": 'export * from "../c";',
    "c.tsx": 'const load = () => import("./a");',
    "d.ts": 'import { a } from "./a";',
  };
  const sources = Object.entries(texts).map(([file, text]) => ({ file, imports: importsIn(text) }));
  expect(edgesInCircles(edgesBetweenFiles(sources))).toEqual([
    "a.ts imports b/index.ts",
    "b/index.ts imports c.tsx",
    "c.tsx imports a.ts",
  ]);
});

test.each([...LAYERS, "packages/fixtures", "apps/inspector"])(
  "no files of %s import each other in a circle",
  (folder) => {
    const edges = edgesBetweenFiles(sourcesOf(folder));
    expect(edges.length).toBeGreaterThan(0);
    expect(edgesInCircles(edges)).toEqual([]);
  },
);

test("a circle of three folders is found, and a folder that only leads into it is not blamed", () => {
  const imports = { a: "../b/x", b: "../c/deep/x", c: "../a/x", d: "../a/x" };
  const edges = Object.entries(imports).flatMap(([folder, name]) => edgeBetweenSiblings(join(folder, "x.ts"), name));
  expect(edgesInCircles(edges)).toEqual(["a imports b", "b imports c", "c imports a"]);
});

describe.each(Object.entries(FOLDERS))("the folders of %s", (tree, list) => {
  const order = list.split(" ");
  const folderOf = (path) => relative(join(tree, "src"), path).split(sep)[0];
  const rankOf = (path) => (order.includes(folderOf(path)) ? order.indexOf(folderOf(path)) : order.length);

  test("are all in the list", () => {
    const entries = readdirSync(join(tree, "src"), { withFileTypes: true });
    const folders = entries.filter((entry) => entry.isDirectory() && !["testing", "e2e"].includes(entry.name));
    expect(folders.map(({ name }) => name).sort()).toEqual(order.toSorted());
  });

  test("import only those before them, types included", () => {
    const upward = sourcesOf(tree).flatMap(({ file, imports }) =>
      imports
        // The package's manifest is data, and belongs to no layer.
        .filter((name) => !name.endsWith("/package.json"))
        .filter((name) => name.startsWith(".") && rankOf(resolve(file, "..", name)) > rankOf(file))
        .map((name) => `${file} imports ${name}`),
    );
    expect(upward).toEqual([]);
  });

  test("have no sub-folders that import each other in a circle", () => {
    const edges = sourcesOf(tree).flatMap(({ file, imports }) =>
      imports.filter((name) => name.startsWith(".")).flatMap((name) => edgeBetweenSiblings(file, name)),
    );
    expect(edgesInCircles(edges)).toEqual([]);
  });
});

test("the inspector takes only the traces entry from the workspace", () => {
  const names = sourcesOf("apps/inspector").flatMap(({ imports }) =>
    imports.filter((name) => /^@dragoman|^node:/.test(name)),
  );
  expect(new Set(names)).toEqual(new Set(["@dragoman/proxy/traces"]));
});

describe.each(LAYERS.slice(0, 2))("%s", (folder) => {
  test("does no I/O, and reads no clock or random numbers", () => {
    const pure =
      /^(\.|@dragoman\/sse$|eventsource-parser$|acorn$|shlex$|strip-ansi$|image-dimensions$|function-timeout$|lru-cache$|@cfworker\/json-schema$)/;
    const impure =
      /^(fetch|process|console|crypto|performance|globalThis|require|Buffer|set(Timeout|Interval|Immediate)|Date(?!\.parse)|Math\.random)\b/;
    for (const source of sourcesOf(folder)) {
      expect(
        source.imports.filter((name) => !pure.test(name)),
        source.file,
      ).toEqual([]);
      expect(
        globalsIn(source).filter((name) => impure.test(name)),
        source.file,
      ).toEqual([]);
    }
  });
});
