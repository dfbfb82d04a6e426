import { asObjects, type JsonObject } from "../../json/values";
import { asFileText, asWholeNumber, FILE_TEXT, isUsablePath, NO_PATH, PATH_KEY, readKeys } from "../file-call";
import type { OpenFile } from "../file-kit";
import { type Problem, problem } from "../problem";
import { type FileTool, programFor } from "./file-shape";

interface Replacement extends JsonObject {
  old_string: string;
  new_string: string;
  replace_all?: boolean;
  /** How many places the model expects. */
  count?: number;
}

/** One replacement, or several that are made in order, and all or none. */
type EditArguments = { file_path: string } & (Replacement | { edits: Replacement[] });

const REPLACEMENT_KEYS = {
  old_string: /^(?:old(?:str|string|text)?|search)$/,
  new_string: /^(?:new(?:str|string|text)?|replace(?:ment)?)$/,
  replace_all: /^(?:replaceall|allowmultiple)$/,
  count: /^expectedreplacements$/,
};

export const EDIT: FileTool = {
  name: "edit",
  description:
    "Replaces text in a file. old_string must match exactly, without line numbers, and in only one place unless replace_all is true. It may be part of a line.",
  properties: {
    file_path: { type: "string" },
    old_string: { type: "string" },
    new_string: { type: "string" },
    replace_all: { type: "boolean" },
  },
  required: ["file_path", "old_string", "new_string"],
  otherNames:
    /^(?:(?:multi)?edit(?:file)?|fileedit|(?:str|string|search|searchand)?replace(?:in)?(?:file)?|replacestringinfile)$/,
  editorCommand: "str_replace",
  readArguments(given, repairs) {
    const read = readKeys(given, { file_path: PATH_KEY, edits: /^edits?$/, ...REPLACEMENT_KEYS }, repairs);
    if (read.type === "problem") return read;
    const { file_path, edits, ...single } = read.args;
    if (!isUsablePath(file_path)) return NO_PATH;
    const list = edits === undefined ? [single] : [edits].flat();
    const isAmbiguous = edits !== undefined && Object.keys(single).length > 0;
    if (isAmbiguous || list.length === 0 || asObjects(list).length < list.length) return NO_TEXTS;
    const replacements: JsonObject[] = [];
    for (const each of asObjects(list)) {
      const replacement = readReplacement(each, repairs);
      if (replacement.type === "problem") return replacement;
      replacements.push(replacement.args);
    }
    return { type: "keys", args: { file_path, ...(edits === undefined ? replacements[0] : { edits: replacements }) } };
  },
  program: programFor(replaceText, "file"),
};

const NO_TEXTS = problem(`give "old_string" and "new_string", each as ${FILE_TEXT}.`);

function readReplacement(given: JsonObject, repairs: string[]): { type: "keys"; args: JsonObject } | Problem {
  const read = readKeys(given, REPLACEMENT_KEYS, repairs);
  if (read.type === "problem") return read;
  const [old_string, new_string] = [read.args.old_string, read.args.new_string].map(asFileText);
  if (old_string === undefined || new_string === undefined) return NO_TEXTS;
  if (old_string === new_string) {
    const isSame = read.args.old_string === read.args.new_string;
    return problem(
      isSame
        ? '"old_string" and "new_string" are the same, so nothing would change.'
        : "change line ends with the shell.",
    );
  }
  if (old_string === "" && new_string !== read.args.new_string)
    return problem("a new file with CRLF line ends needs a shell command.");
  const { replace_all } = read.args;
  const count = asWholeNumber(read.args.count);
  if (typeof (replace_all ?? false) !== "boolean" || (read.args.count !== undefined && !count)) {
    return problem('"replace_all" is true or false.');
  }
  return { type: "keys", args: { old_string, new_string, replace_all, count } };
}

async function replaceText(args: EditArguments, file: OpenFile): Promise<string> {
  const edits = Array.isArray(args.edits) ? (args.edits as Replacement[]) : [args as Replacement];
  let text = file.text ?? "";
  const changed: number[] = [];
  const listed = (lines: number[]): string =>
    `line${lines.length > 1 ? "s" : ""} ${lines.slice(0, 20).join(", ")}${lines.length > 20 ? " and more" : ""}`;

  function nearestTo(wanted: string): string {
    const wordsOf = (line: string): string[] => line.replace(/^\s*\d+\t/, "").match(/\w+|[^\w\s]/g) ?? [];
    const sought = wanted
      .replace(/\n$/, "")
      .split("\n")
      .slice(0, 30)
      .map((line) => new Set(wordsOf(line)));
    const lines = text.split("\n");
    const words = lines.map((line) => new Set(wordsOf(line.slice(0, 500))));
    let best = { at: 0, likeness: 0 };
    for (let at = 0; at < lines.length; at++) {
      let likeness = 0;
      for (const [row, expected] of sought.entries()) {
        let shared = 0;
        for (const word of expected) if (words[at + row]?.has(word)) shared++;
        if (shared > 0) likeness += (2 * shared) / (expected.size + (words[at + row]?.size ?? 0));
      }
      if (likeness > best.likeness) best = { at, likeness };
    }
    if (best.likeness === 0) return "Read the file, and copy the text exactly.";
    // With the lines around it, and with no numbers, which a model would copy too.
    const first = Math.max(0, best.at - 2);
    const shown = lines.slice(first, best.at + sought.length + 3).map((line) => line.slice(0, 500));
    return `Copy it exactly, with its indentation. The nearest text is at line ${best.at + 1}. From line ${first + 1}, the file has:\n${shown.join("\n").trimEnd()}`;
  }

  for (const [index, { old_string, new_string, replace_all, count }] of edits.entries()) {
    const subject = edits.length > 1 ? `old_string of edit ${index + 1}` : "old_string";
    if (file.text === undefined && index === 0 && old_string !== "")
      throw new Error(`${args.file_path} does not exist. Look for the file with the shell.`);
    if (old_string === "" && text !== "")
      throw new Error(`${subject} is empty. Give the text to replace, or use write.`);
    const isMany = replace_all === true || (count ?? 1) > 1;
    // Matches that overlap are two readings of a single edit.
    const step = isMany ? Math.max(1, old_string.length) : 1;
    const lines: number[] = [];
    let [line, counted] = [1, 0];
    for (let at = text.indexOf(old_string); at >= 0; at = old_string ? text.indexOf(old_string, at + step) : -1) {
      line += text.slice(counted, at).split("\n").length - 1;
      counted = at;
      lines.push(line);
    }
    if (lines.length === 0) throw new Error(`${subject} is not in ${args.file_path}. ${nearestTo(old_string)}`);
    if (lines.length !== (count ?? (isMany ? lines.length : 1))) {
      const advice = "To pick one, give the lines before it too. Set replace_all only if every one is to change.";
      throw new Error(`${subject} is in ${lines.length} places, at ${listed(lines)}. ${advice}`);
    }
    text = old_string ? text.split(old_string).join(new_string) : new_string;
    for (const each of lines) changed.push(each);
  }
  if (text === file.text) throw new Error("These edits undo each other.");
  return `Changed ${args.file_path} at ${listed(changed)}.${await file.save(text)}`;
}
