import { type Exercise, lines, replacing } from "./exercise";

const AREA = lines("exports.area = function (width, height) {", "  return width + height;", "};");
const LAST = lines("exports.last = function (items) {", "  return items[items.length];", "};");
const MEAN = lines(
  "exports.mean = function (numbers) {",
  "  let sum = 0;",
  "  for (let at = 1; at < numbers.length; at++) sum += numbers[at];",
  "  return sum / numbers.length;",
  "};",
);
const SLUG = lines("exports.slug = function (title) {", '  return title.toLowerCase().replace(" ", "-");', "};");
const DATES = lines("exports.format = (date) => date.toISOString().slice(0, 10);");
const STOCK = lines("exports.total = (counts) => counts.reduce((sum, count) => sum + count, 0);");

/** The model has to read the code first. */
export const CODE_CHANGES: readonly Exercise[] = [
  {
    name: "wrong-operator",
    prompt: "The function in area.js gives the wrong area for a rectangle. Fix it.",
    ...replacing("area.js", AREA, "+", "*"),
    test: 'const { area } = require("./area.js"); same([area(3, 4), area(0, 9)], [12, 0]);',
  },
  {
    name: "off-by-one",
    prompt: "The function in last.js should return the last item of an array, but it returns undefined. Fix it.",
    ...replacing("last.js", LAST, "length]", "length - 1]"),
    test: 'const { last } = require("./last.js"); const items = [1, 2, 3]; same([last(items), items.length], [3, 3]);',
  },
  {
    name: "failing-sum-test",
    prompt: "`node test.js` fails. Fix the code, not the test.",
    files: { "mean.js": MEAN, "test.js": testOf("mean", "mean([2, 4, 6])", "4") },
    solution: { "mean.js": MEAN.replace("at = 1", "at = 0") },
    test: 'const { mean } = require("./mean.js"); same([mean([2, 4, 6]), mean([9]), mean([1, 2])], [4, 9, 1.5]);',
  },
  {
    name: "failing-text-test",
    prompt: "`node test.js` fails. Fix the code, not the test.",
    files: { "slug.js": SLUG, "test.js": testOf("slug", 'slug("High Tide Today")', '"high-tide-today"') },
    solution: { "slug.js": SLUG.replace("replace(", "replaceAll(") },
    test: 'const { slug } = require("./slug.js"); same([slug("A b C d"), slug("Pier")], ["a-b-c-d", "pier"]);',
  },
  {
    name: "rename-function",
    prompt: "Rename the function calc to totalPrice in all files.",
    ...renaming("calc", "totalPrice", {
      "price.js": lines("exports.calc = (count, each) => count * each;"),
      "cart.js": lines('const { calc } = require("./price.js");', "", "exports.cart = () => calc(2, 5);"),
      "bill.js": lines('const price = require("./price.js");', "", "exports.bill = () => price.calc(3, 4);"),
    }),
  },
  {
    name: "rename-constant",
    prompt: "Rename the constant MAX to MAX_GUESTS in all files.",
    ...renaming("MAX", "MAX_GUESTS", {
      "limits.js": lines("exports.MAX = 12;"),
      "booking.js": lines('const { MAX } = require("./limits.js");', "", "exports.fits = (guests) => guests <= MAX;"),
      "docs/booking.md": lines("A boat takes `MAX` guests."),
    }),
  },
  {
    name: "add-function",
    prompt: "Add a function named year to dates.js. It takes a Date and returns its year in UTC. Keep format.",
    files: { "dates.js": DATES },
    solution: { "dates.js": `${DATES}exports.year = (date) => date.getUTCFullYear();\n` },
    test: 'const { year, format } = require("./dates.js"); const day = new Date(0); same([year(day), format(day)], [1970, "1970-01-01"]);',
  },
  {
    name: "add-second-function",
    prompt:
      "Add a function named largest to stock.js. It takes an array of numbers and returns the largest. Keep total.",
    files: { "stock.js": STOCK },
    solution: { "stock.js": `${STOCK}exports.largest = (counts) => Math.max(...counts);\n` },
    test: 'const { largest, total } = require("./stock.js"); same([largest([3, 9, 4]), largest([-2]), total([1, 2])], [9, -2, 3]);',
  },
];

function testOf(name: string, call: string, expected: string): string {
  const imports = ['const assert = require("node:assert");', `const { ${name} } = require("./${name}.js");`];
  return lines(...imports, "", `assert.strictEqual(${call}, ${expected});`);
}

function renaming(from: string, to: string, files: Exercise["files"]): Pick<Exercise, "files" | "solution"> {
  const renamed = Object.entries(files).map(([name, text]) => [name, text.replaceAll(from, to)]);
  return { files, solution: Object.fromEntries(renamed) };
}
