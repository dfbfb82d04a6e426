import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { WIRE_NAMES } from "../../packages/fixtures/src";
import { firstTokens, MEASURES, measureSubject } from "./compare";
import { measureLaunch } from "./launch";
import { startProvider } from "./provider";
import { measureScale, SCALES } from "./scale";
import { dragoman, opencodex, pipe } from "./subjects";

const { values } = parseArgs({
  options: {
    wire: { type: "string", default: "chat,responses,anthropic,gemini" },
    only: { type: "string", default: "compare,scale,launch" },
    peer: { type: "boolean", default: false },
  },
});
const wires = values.wire.split(",").flatMap((name) => WIRE_NAMES.filter((wire) => wire === name));
const printRow = (cells: readonly string[]): void => console.log(`| ${cells.join(" | ")} |`);
const format = (value: number | undefined): string => (value === undefined ? "" : value.toFixed(value < 30 ? 1 : 0));

function printHead(...cells: string[]): void {
  console.log();
  printRow(cells);
  console.log(`|${"---|".repeat(cells.length)}`);
}

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
const provider = await startProvider();
if (values.only.includes("compare")) {
  printHead("Wire", "Through", ...MEASURES);
  for (const wire of wires) {
    printRow([
      wire,
      "Nothing",
      "",
      "",
      ...(await firstTokens(provider.origin, pipe.ending, provider, wire)).map(format),
      "",
      "",
      "",
    ]);
    for (const subject of values.peer ? [pipe, dragoman, opencodex] : [pipe, dragoman]) {
      printRow([wire, subject.name, ...(await measureSubject(subject, provider, wire)).map(format)]);
    }
  }
}
if (values.only.includes("scale")) {
  printHead("Wire", ...SCALES);
  for (const wire of wires) printRow([wire, ...(await measureScale(provider, wire))]);
}
provider.close();
if (values.only.includes("launch")) {
  printHead("Command", "ms");
  for (const [command, milliseconds] of await measureLaunch()) printRow([command, format(milliseconds)]);
}
