import { stringifyExact } from "../../json/exact";
import type { JsonObject } from "../../json/values";
import type { Conventions, Run } from "./conventions";
import { FILE_COMMANDS } from "./file-commands";
import type { Job } from "./read-job";
import { dialectOf } from "./shell";

type JobOf<Type> = Extract<Job, { type: Type }>;
type LookingJob = JobOf<"read" | "list" | "delete" | "grep" | "glob">;

/** The error stays in the thread, so a longer call is shown with placeholders. */
const LONGEST_CALL = 4000;
const IMAGE_PATH = /\.(?:png|jpe?g|gif|webp)$/i;
const SOME_EDIT = { before: "OLD LINE", after: "NEW LINE" };

/** Tells the model the one call that does the job, in the form that this request declares. */
export function suggestCall(job: Job, conventions: Conventions): string | undefined {
  const call = callFor(job, conventions);
  if (!call) return job.type === "plan" ? "Keep your plan in your replies, and go on with the work." : undefined;
  const caution = job.type === "edit" ? " Each - and + line must be a whole line of the file." : "";
  return `Use this call instead.${caution}\n${call}`;
}

function callFor(job: Job, conventions: Conventions): string | undefined {
  switch (job.type) {
    case "plan":
      return toolCall("update_plan", { plan: [{ step: "…", status: "in_progress" }] }, conventions);
    case "command":
      return commandCall(job.command.length > LONGEST_CALL ? "COMMAND" : job.command, conventions);
    case "write":
    case "edit":
      return patchCall(sectionOf(job), conventions);
    case "delete":
      return patchCall(`*** Delete File: ${shown(job.path, "PATH")}`, conventions);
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

function patchCall(section: string, conventions: Conventions): string | undefined {
  const patch = `*** Begin Patch\n${section}\n*** End Patch`;
  const tool = conventions.offeredPatch;
  if (tool) return written({ type: "run", tool, payload: patch });
  const run = conventions.express({ type: "patch", patch, options: {} }, undefined, []);
  return run.type === "run" ? written(run) : undefined;
}

function written({ tool, payload }: Run): string {
  return `${tool.upstreamName} ${stringifyExact(typeof payload === "string" ? { input: payload } : payload)}`;
}

function sectionOf(job: JobOf<"write" | "edit">): string {
  const path = shown(job.path, "PATH");
  const isLong = JSON.stringify(job).length > LONGEST_CALL;
  if (job.type === "write") return `*** Add File: ${path}${marked("+", isLong ? "EACH LINE" : job.content)}`;
  const edits = isLong || job.edits.length === 0 ? [SOME_EDIT] : job.edits;
  const hunks = edits.map(({ before, after }) => `\n@@${marked("-", before)}${marked("+", after)}`);
  return `*** Update File: ${path}${hunks.join("")}`;
}

function marked(mark: string, text: string): string {
  const lines = text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
  return lines.map((line) => `\n${mark}${line}`).join("");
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

/** A line break in a path would start a new line of a patch. */
function shown(text: string, placeholder: string): string {
  return text === "" || text.length > LONGEST_CALL || /\p{Cc}/u.test(text) ? placeholder : text;
}
