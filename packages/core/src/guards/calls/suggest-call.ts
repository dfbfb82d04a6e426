import { stringifyExact } from "../../json/exact";
import type { JsonObject } from "../../json/values";
import type { Conventions, Run } from "./conventions";
import { FILE_COMMANDS } from "./file-commands";
import type { Job } from "./read-job";
import { dialectOf } from "./shell";

type JobOf<Type> = Extract<Job, { type: Type }>;
type LookingJob = JobOf<"read" | "list" | "grep" | "glob">;

/** The error stays in the thread, so a longer call is shown with placeholders. */
const LONGEST_CALL = 4000;
const IMAGE_PATH = /\.(?:png|jpe?g|gif|webp)$/i;
const HOW_TO_PATCH =
  "Read the file first, if it exists. A hunk replaces whole lines, and only at the first place where they match, so give each place a hunk of its own, with enough unchanged lines to match nowhere else.";

/** Tells the model the one call that does the job, in the form that this request declares. */
export function suggestCall(job: Job, conventions: Conventions): string | undefined {
  if (job.type === "change") return adviseOnChange(conventions);
  const call = callFor(job, conventions);
  if (!call) return job.type === "plan" ? "Keep your plan in your replies, and go on with the work." : undefined;
  return `Use this call instead.\n${call}`;
}

/** Without the file's text, no patch is sure to do what was asked: it may match elsewhere, or replace a file unseen. */
function adviseOnChange({ patch }: Conventions): string | undefined {
  return patch && `Create, change and delete files with ${patch.upstreamName}. ${HOW_TO_PATCH}`;
}

function callFor(job: Exclude<Job, { type: "change" }>, conventions: Conventions): string | undefined {
  switch (job.type) {
    case "plan":
      return toolCall("update_plan", { plan: [{ step: "…", status: "in_progress" }] }, conventions);
    case "command":
      return commandCall(job.command.length > LONGEST_CALL ? "COMMAND" : job.command, conventions);
    default: {
      const isImage = job.type === "read" && IMAGE_PATH.test(job.path);
      const view = isImage && !conventions.script ? toolCall("view_image", { path: job.path }, conventions) : undefined;
      return view ?? commandCall(commandFor(job, conventions.userShell), conventions);
    }
  }
}

function toolCall(name: string, payload: JsonObject, conventions: Conventions): string | undefined {
  const tool = conventions.table.find("", name);
  const run: Run | undefined = tool ? { type: "run", tool, payload } : conventions.nested(name, payload);
  return run && written(run);
}

function commandCall(command: string, conventions: Conventions): string | undefined {
  const run = conventions.express({ type: "command", command, key: "", options: {} }, undefined, []);
  return run.type === "run" ? written(run) : undefined;
}

function written({ tool, payload }: Run): string {
  return `${tool.upstreamName} ${stringifyExact(typeof payload === "string" ? { input: payload } : payload)}`;
}

function commandFor(job: LookingJob, shell: string): string {
  const commands = FILE_COMMANDS[dialectOf(shell)];
  // A path that starts with a dash would be read as an option.
  const path = commands.path(shown(job.path, job.type === "read" ? "PATH" : ".").replace(/^-/, "./-"));
  if (job.type === "glob") return `rg --files -g ${commands.quote(shown(job.pattern, "*"))} ${path}`;
  if (job.type === "grep") {
    const filter = job.filter && `-g ${commands.quote(shown(job.filter, "*"))} `;
    return `rg -n ${filter}-e ${commands.pattern(shown(job.pattern, "PATTERN"))} ${path}`;
  }
  if (job.type !== "read") return commands.list(path);
  return job.lines ? commands.readLines(path, job.lines) : commands.read(path);
}

/** A line break in a path could start another command. */
function shown(text: string, placeholder: string): string {
  return text === "" || text.length > LONGEST_CALL || /\p{Cc}/u.test(text) ? placeholder : text;
}
