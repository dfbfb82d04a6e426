import { asFileText, FILE_TEXT, isUsablePath, NO_PATH, PATH_KEY, readKeys } from "../file-call";
import type { OpenFile } from "../file-kit";
import { problem } from "../problem";
import { type FileTool, programFor } from "./file-shape";

interface WriteArguments {
  file_path: string;
  content: string;
  /** The model gave CRLF line ends. */
  hasCrlf?: boolean;
}

const KEYS = { file_path: PATH_KEY, content: /^(?:file|code)?(?:contents?|text)$/, mode: /^mode$/ };

export const WRITE: FileTool = {
  name: "write",
  description: "Creates a file, with its folders, or replaces all of one. To change a part, use edit.",
  properties: { file_path: { type: "string" }, content: { type: "string" } },
  required: ["file_path", "content"],
  otherNames: /^(?:write|create|(?:write|create|save)(?:to|new)?file|filewrite)$/,
  editorCommand: "create",
  readArguments(given, repairs) {
    const read = readKeys(given, KEYS, repairs);
    if (read.type === "problem") return read;
    const { file_path, mode = "overwrite" } = read.args;
    const content = asFileText(read.args.content);
    if (!isUsablePath(file_path)) return NO_PATH;
    if (mode !== "overwrite") return problem("write replaces the whole file. To add to one, use edit.");
    if (content === undefined) return problem(`"content" must be ${FILE_TEXT}.`);
    return { type: "keys", args: { file_path, content, ...(content !== read.args.content && { hasCrlf: true }) } };
  },
  program: programFor(writeText, "file"),
};

async function writeText(
  { file_path, content, hasCrlf }: WriteArguments,
  file: OpenFile,
  isUnread?: boolean,
): Promise<string> {
  if (file.text === content) return `${file_path} has this text already, and keeps its line ends.`;
  if (isUnread && file.text) {
    const advice = content === "" ? "To delete it, use the shell." : "Read it, and then change a part with edit.";
    throw new Error(`${file_path} exists, and all its text would be lost. ${advice}`);
  }
  if (hasCrlf && !file.text?.includes("\n")) throw new Error("A new file with CRLF line ends needs a shell command.");
  const kept = hasCrlf ? " It keeps the kind of line end that it had." : "";
  return `${file.text === undefined ? "Created" : "Replaced"} ${file_path}.${kept}${await file.save(content)}`;
}
