import { asArray, type JsonObject } from "../../json/values";
import { asWholeNumber, isUsablePath, NO_PATH, PATH_KEY, readKeys } from "../file-call";
import type { CodexFacts, Shell } from "../file-kit";
import { problem } from "../problem";
import { type FileTool, programFor } from "./file-shape";

export interface ReadArguments extends JsonObject {
  file_path: string;
  offset?: number;
  limit?: number;
}

const KEYS = {
  file_path: PATH_KEY,
  offset: /^(?:offset|lineoffset|start(?:line)?(?:oneindexed)?)$/,
  limit: /^(?:limit|nlines|numlines|linecount)$/,
  end: /^end(?:line)?(?:oneindexed)?(?:inclusive)?$/,
  range: /^(?:view|line)range$/,
  whole: /^shouldreadentirefile$/,
};

export const READ: FileTool = {
  name: "read",
  description: "Reads a text file. Each line comes after its number and a tab.",
  properties: {
    file_path: { type: "string" },
    offset: { type: "integer", description: "Only for a long file: the first line, from 1." },
    limit: { type: "integer", description: "Only for a long file: how many lines." },
  },
  required: ["file_path"],
  otherNames: /^(?:read|view|cat|(?:read|view|open|cat)(?:text)?file|fileread)$/,
  editorCommand: "view",
  readArguments(given, repairs) {
    const read = readKeys(given, KEYS, repairs);
    if (read.type === "problem") return read;
    const { file_path, range, whole } = read.args;
    if (!isUsablePath(file_path)) return NO_PATH;
    if (whole === true) return { type: "keys", args: { file_path } };
    const [first = read.args.offset, last = read.args.end] = asArray(range);
    // Some agents count from 0, and give -1 for the end.
    const [start, end, count] = [first, last, read.args.limit].map((each) =>
      each === undefined ? 0 : asWholeNumber(each),
    );
    if (start === undefined || end === undefined || count === undefined || start < 0 || (end > 0 && end < start)) {
      return problem('"offset" is the number of a line, and "limit" a count of lines.');
    }
    const limit = end > 0 ? end - Math.max(1, start) + 1 : count;
    return { type: "keys", args: { file_path, ...(start > 0 && { offset: start }), ...(limit > 0 && { limit }) } };
  },
  program: programFor(readLines, "shell"),
};

async function readLines(
  { file_path, offset = 1, limit = 2000 }: ReadArguments,
  shell: Shell,
  facts: CodexFacts,
): Promise<string> {
  const longestLine = 2000;
  const path = shell.quote(await shell.resolve(file_path));
  // One line more tells whether the file goes on.
  const {
    output,
    exit_code,
    original_token_count = 0,
  } = await shell.run(`sed -n '${offset},${offset + limit}p' ${path}`);
  if (exit_code !== 0) throw new Error(output.replace(/^sed: /, "").trim() || `${file_path} cannot be read.`);
  if (output.includes("\0")) throw new Error(`${file_path} is binary, or in another encoding than UTF-8.`);
  if (output === "") return offset > 1 ? `${file_path} has fewer than ${offset} lines.` : `${file_path} is empty.`;
  // Past 1 MiB Codex drops the middle, so only the start can be numbered.
  const isWhole = original_token_count <= 250000;
  const lines = (isWhole ? output : output.slice(0, 100000)).replace(/^\ufeff|\r?\n$/g, "").split(/\r?\n/);
  const shown: string[] = [];
  // In bytes, and a script has no TextEncoder to count them.
  let room = facts.outputBytes;
  for (const line of lines.slice(0, isWhole ? limit : Math.min(limit, Math.max(1, lines.length - 1)))) {
    const start = line.slice(0, longestLine).replace(/[\ud800-\udbff]$/, "");
    const numbered = `${offset + shown.length}\t${start}${start === line ? "" : " [The line goes on. Read the rest with the shell.]"}`;
    room -= encodeURIComponent(numbered).replace(/%../g, "_").length + 1;
    if (room < 0 && shown.length > 0) break;
    shown.push(numbered);
  }
  if (shown.length < lines.length || !isWhole)
    shown.push(`[The file goes on. Read on with offset ${offset + shown.length}.]`);
  return shown.join("\n");
}
