import type { CodexRequest } from "@dragoman/core";
import { asObjects, asString } from "@dragoman/core/internal";
import { Failure } from "@dragoman/core/model";
import { projectFileNaming } from "../home/codex-settings";
import { findThreadState, readThreadStart } from "./read-rollout";
import { findRollout } from "./rollout-files";

// Codex does not say where it got a model's name. A bare one may send a thread to the ChatGPT login only if it is the
// user's own, and a project's file is the one source of a thread's model that is not.

const XML_ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Throws unless the bare name on a turn is the user's. `fullName` is the name that needs no such proof. */
export async function checkChosenByUser(request: CodexRequest, fullName: string, codexHome?: string): Promise<void> {
  const { model, threadId, headers } = request;
  const refuse = (reason: string): never => {
    throw new Failure("unknown_model", `${model} ${reason}; to use your ChatGPT login, choose ${fullName}`);
  };
  // Other clients read no project's file.
  if (!headers.originator && !threadId) return;
  if (!codexHome) return refuse("may come from a project's file");
  const recorded = threadId ? (await findThreadState(codexHome, threadId))?.folder : undefined;
  const folders = [...foldersIn(request), ...(recorded ? [recorded] : [])];
  if (folders.length === 0) refuse("may come from a project's file");
  const file = folders.map((folder) => projectFileNaming(model, folder, codexHome)).find(Boolean);
  if (file) refuse(`is named in ${file}, and a project cannot send a thread to OpenAI`);
}

/** Whether Codex's record shows that the thread began with Dragoman, is on this bare name, and was answered on it. */
export async function wasServedOn(model: string, threadId: string, codexHome: string): Promise<boolean> {
  const state = await findThreadState(codexHome, threadId);
  if (state?.model !== model || state.lastAnswered !== model) return false;
  const file = await findRollout(codexHome, threadId);
  const start = file && (await readThreadStart(file.path).catch(() => undefined));
  // A fork's record may be its parent's, whose answers another provider gave.
  return start?.provider === "dragoman" && !start.forkedFrom;
}

/** The working folders that Codex has told the model of. A thread that is not recorded has no other trace of them. */
export function foldersIn({ input }: CodexRequest): Set<string> {
  const texts = input
    .filter(({ role }) => role === "user" || role === "developer")
    .flatMap(({ content }) => asObjects(content).map(({ text }) => asString(text)))
    .filter((text) => text.startsWith("<environment_context>"));
  const folders = texts.flatMap((text) => [...text.matchAll(/<cwd>([^<]+)<\/cwd>/g)].map(([, folder = ""]) => folder));
  return new Set(folders.map((folder) => folder.replace(/&(\w+);/g, (all, name: string) => XML_ENTITIES[name] ?? all)));
}
