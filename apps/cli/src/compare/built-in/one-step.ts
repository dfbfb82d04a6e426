import { type Exercise, lines, replacing } from "./exercise";

const README = { "README.md": "# Harbour\n" };

/** The prompt says all that there is to know, so one call can do the work. */
export const ONE_STEP: readonly Exercise[] = [
  {
    name: "new-file",
    prompt: 'Create a file named greeting.txt that contains the text "Good morning".',
    files: README,
    solution: { "greeting.txt": "Good morning\n" },
  },
  {
    name: "new-file-in-folder",
    prompt: 'Create the file config/port.txt with the text "8080" in it.',
    files: README,
    solution: { "config/port.txt": "8080\n" },
  },
  {
    name: "delete-file",
    prompt: "Delete the file old.log.",
    files: { ...README, "old.log": "started\n", "new.log": "running\n" },
    solution: { "old.log": null },
  },
  {
    name: "move-file",
    prompt: "Rename the file draft.md to notes.md.",
    files: { ...README, "draft.md": "Tides are high on Monday.\n" },
    solution: { "draft.md": null, "notes.md": "Tides are high on Monday.\n" },
  },
  {
    name: "typo",
    prompt: 'In notes.txt, replace the misspelt word "recieve" with "receive".',
    ...replacing("notes.txt", lines("Ships arrive at noon.", "We recieve the cargo at one."), "recieve", "receive"),
  },
  {
    name: "version",
    prompt: "In package.json, change the version from 1.4.0 to 1.5.0.",
    ...replacing("package.json", lines("{", '  "name": "harbour",', '  "version": "1.4.0"', "}"), "1.4.0", "1.5.0"),
  },
  {
    name: "add-line",
    prompt: 'Add the line "dist" to the end of .gitignore. Keep the lines that it has.',
    ...replacing(".gitignore", lines("node_modules", "coverage"), "coverage\n", "coverage\ndist\n"),
  },
  {
    name: "remove-line",
    prompt: 'Remove the line "debug = true" from app.ini.',
    ...replacing("app.ini", lines("[app]", "debug = true", "workers = 4"), "debug = true\n", ""),
  },
  {
    name: "new-module",
    prompt:
      "Create double.js, a CommonJS module that exports a function named double. It returns its argument times two.",
    files: README,
    solution: { "double.js": "exports.double = (number) => number * 2;\n" },
    test: 'const made = require("./double.js"); same([0, 4, -3].map((n) => (made.double ?? made)(n)), [0, 8, -6]);',
  },
  {
    name: "new-predicate",
    prompt: "Create even.js, a CommonJS module that exports a function named isEven. It says whether a number is even.",
    files: README,
    solution: { "even.js": "exports.isEven = (number) => number % 2 === 0;\n" },
    test: 'const made = require("./even.js"); same([0, 7, -4].map((n) => (made.isEven ?? made)(n)), [true, false, true]);',
  },
];
