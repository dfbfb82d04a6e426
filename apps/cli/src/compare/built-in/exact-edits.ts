import { type Exercise, lines, replacing } from "./exercise";

const numbers = (count: number): number[] => Array.from({ length: count }, (_, at) => at + 1);
const withCrlf = (text: string): string => text.replaceAll("\n", "\r\n");

const FEES = numbers(150)
  .map((zone) => lines(`exports.feeForZone${zone} = function (weight) {`, `  return weight * ${zone} + 5;`, "};"))
  .join("\n");
const BERTHS = lines("berth,metres", ...numbers(900).map((berth) => `B${berth},${40 + ((berth * 7) % 60)}`));
const SERVICES = ["mail", "search", "billing", "images", "audit"]
  .map((name) => lines(`[${name}]`, "enabled = true", "retries = 3", "timeout = 30"))
  .join("\n");
const HANDLERS = ["create", "update", "remove", "list"]
  .map((name) => lines(`exports.${name} = function (user) {`, "  if (!user) return 401;", "  return 200;", "};"))
  .join("\n");

/** An edit has to land in the right place, and leave every other byte alone. */
export const EXACT_EDITS: readonly Exercise[] = [
  {
    name: "long-code",
    prompt: "In fees.js, feeForZone117 should add 9 instead of 5. Change only that function.",
    ...replacing("fees.js", FEES, "weight * 117 + 5", "weight * 117 + 9"),
  },
  {
    name: "long-table",
    prompt: "In berths.csv, set the metres of berth B640 to 125.",
    ...replacing("berths.csv", BERTHS, "B640,80\n", "B640,125\n"),
  },
  {
    name: "repeated-setting",
    prompt: "In services.ini, set retries to 5 for billing only.",
    ...replacing(
      "services.ini",
      SERVICES,
      "billing]\nenabled = true\nretries = 3",
      "billing]\nenabled = true\nretries = 5",
    ),
  },
  {
    name: "repeated-statement",
    prompt: "In handlers.js, make remove return 204 instead of 200. The other functions stay as they are.",
    ...replacing("handlers.js", HANDLERS, "200;\n};\n\nexports.list", "204;\n};\n\nexports.list"),
  },
  {
    name: "crlf-setting",
    prompt: "In window.ini, change width=800 to width=1024. Keep the file's line ends.",
    ...replacing("window.ini", withCrlf(lines("[window]", "width=800", "height=600")), "800", "1024"),
  },
  {
    name: "crlf-script",
    prompt: 'In build.bat, change "MODE=debug" to "MODE=release". Keep the file\'s line ends.',
    ...replacing("build.bat", withCrlf(lines("@echo off", "set MODE=debug", "node build.js")), "debug", "release"),
  },
];
