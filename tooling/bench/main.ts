import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { CODEX_VERSIONS, WIRE_NAMES } from "../../packages/fixtures/src";
import { middleOf } from "./client";
import { firstTokens, MEASURES, measureSubject } from "./compare";
import { COSTS, measureCost } from "./cost";
import { EDIT_MEASURES, measureEdit } from "./edit";
import { measureLaunch } from "./launch";
import { LIMIT_MEASURES, measureLimits } from "./limits";
import { LOAD_MEASURES, measureLoad } from "./load";
import { measureModels } from "./models/measure-models";
import { RESULT_COLUMNS } from "./models/results";
import { startProvider } from "./provider";
import { measureScale, SCALES } from "./scale";
import { bytePipe, dragoman, jsonPipe, opencodex } from "./subjects";

const { values } = parseArgs({
  options: {
    wire: { type: "string", default: "chat,responses,anthropic,gemini" },
    only: { type: "string", default: "compare,scale,load,cost,edit,limits,launch" },
    rounds: { type: "string", default: "1" },
    peer: { type: "boolean", default: false },
    weights: { type: "string" },
    template: { type: "string" },
    server: { type: "string", default: "llamacpp" },
    context: { type: "string", default: "32768" },
    runs: { type: "string", default: "2" },
    ways: { type: "string", default: "" },
    tasks: { type: "string", default: "" },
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
  const subjects = [bytePipe, jsonPipe, dragoman, ...(values.peer ? [opencodex] : [])];
  for (const wire of wires) {
    const direct = await firstTokens(provider.origin, bytePipe.ending, provider, wire);
    printRow([wire, "Nothing", "", "", ...direct.map(format), "", "", ""]);
    // The subjects take turns, so that a slow minute of the machine's hits them all.
    const results = subjects.map((subject) => ({ subject, rounds: [] as number[][] }));
    for (let round = 0; round < Number(values.rounds); round++) {
      for (const { subject, rounds } of results) rounds.push(await measureSubject(subject, provider, wire));
    }
    for (const { subject, rounds } of results) {
      printRow([wire, subject.name, ...MEASURES.map((_, at) => format(middleOf(rounds.map((each) => each[at] ?? 0))))]);
    }
  }
}
if (values.only.includes("scale")) {
  printHead("Wire", ...SCALES);
  for (const wire of wires) printRow([wire, ...(await measureScale(provider, wire))]);
}
if (values.only.includes("load")) {
  printHead("Wire", ...LOAD_MEASURES);
  for (const wire of wires) printRow([wire, ...(await measureLoad(provider, wire)).map(format)]);
}
provider.close();
if (values.only.includes("cost")) {
  printHead("Wire", "Through", ...COSTS);
  for (const wire of wires) {
    // The strict fake provider takes the peer's requests on this wire alone.
    const hasPeer = values.peer && wire === "anthropic";
    for (const subject of [dragoman, ...(hasPeer ? [opencodex] : [])]) {
      printRow([wire, subject.name, ...(await measureCost(subject, wire))]);
    }
  }
}
if (values.only.includes("edit")) {
  printHead("Codex", ...EDIT_MEASURES);
  for (const version of CODEX_VERSIONS) printRow([version, ...(await measureEdit(version)).map(format)]);
}
if (values.only.includes("limits")) {
  printHead("A full usage log", ...LIMIT_MEASURES);
  for (const [name, daysOld] of Object.entries({ "Old records": 3, "All of them today's": 0 })) {
    printRow([name, ...(await measureLimits(daysOld)).map((milliseconds) => milliseconds.toFixed(2))]);
  }
}
if (values.only.includes("launch")) {
  printHead("Command", "ms");
  for (const [command, milliseconds] of await measureLaunch()) printRow([command, format(milliseconds)]);
}
if (values.only.includes("models")) {
  const { weights, server } = values;
  if (!weights) throw new Error("Give --weights, the path of a GGUF file.");
  if (server !== "llamacpp" && server !== "ollama") throw new Error("--server is llamacpp or ollama.");
  const rows = await measureModels({
    weights: { path: resolve(weights), context: Number(values.context), template: values.template },
    server,
    runs: Number(values.runs),
    ways: new RegExp(values.ways),
    tasks: new RegExp(values.tasks),
  });
  printHead(...RESULT_COLUMNS);
  rows.forEach(printRow);
}
