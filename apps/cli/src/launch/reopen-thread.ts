import { oneLine } from "@dragoman/core/internal";
import { Failure } from "@dragoman/core/model";
import {
  type Ancestor,
  codexHome,
  findThreadState,
  isPlainThread,
  type ListedThread,
  lastPlainModel,
  listThreads,
  nameAtLogin,
  namesFoundLogin,
  type Registry,
  readLineage,
  SetupError,
  sentTo,
  staysWith,
} from "@dragoman/proxy";
import { realPath } from "@dragoman/proxy/home";
import { type Invocation, type Reopening, withThread } from "../codex/arguments";
import { pickModel } from "../providers/ask-for-model";
import { hasTerminal } from "../terminal/output";
import { quoteArgument } from "../terminal/user-shell";

/** What a `resume` or `fork` goes on with. */
export interface ReopenedThread {
  model: string;
  /** The thread, or all those that Codex's picker will offer. */
  ids: string[];
  /** The arguments for Codex. They name the thread, so that Codex cannot settle on another. */
  rest: string[];
  /** For a thread that plain Codex made, its lineage. It goes on in a fork. */
  plain?: Ancestor[] | undefined;
}

const THREAD_ID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const NAME_A_MODEL = "To go on with it, name a model with `-m PROVIDER/MODEL`. That provider gets the whole history.";

/**
 * Finds the thread that Codex is about to reopen, and its model, unless the user `typed` one. Left to itself, Codex
 * would use the model in its config. Returns nothing if there is no such thread, which is for Codex to report.
 */
export async function findReopenedThread(
  invocation: Invocation,
  registry: Registry,
  env: NodeJS.ProcessEnv,
  typed: string | undefined,
): Promise<ReopenedThread | undefined> {
  const { reopening, options } = invocation;
  if (!reopening || options.has("remote") || options.has("cloud")) return undefined;
  const home = codexHome(env);
  const reopenById = async (id: string): Promise<ReopenedThread | undefined> => {
    const lineage = await readLineage(home, id);
    const [thread] = lineage;
    if (!thread) return undefined;
    const plain = isPlainThread(thread) ? lineage : undefined;
    const model = typed ?? (plain ? await askWhereToGoOn(invocation, id, registry) : await modelOf(id, home, registry));
    return model ? { model, ids: [thread.id], rest: withThread(invocation.rest, reopening, id), plain } : undefined;
  };
  if (reopening.thread !== undefined && THREAD_ID.test(reopening.thread)) return reopenById(reopening.thread);

  const threads = await findCandidates(invocation, reopening, home, typed !== undefined);
  const [first] = threads;
  if (!first) return undefined;
  if (!usesPicker(invocation, reopening)) {
    const best = threads.find((thread) => typed === undefined && !isPlainThread(thread)) ?? first;
    if (best !== first && options.has("last")) {
      console.error(
        `dragoman: Plain Codex has a later thread, ${first.id}. To go on with that, add -m PROVIDER/MODEL.`,
      );
    }
    return reopenById(best.id);
  }
  // Codex's own picker hides plain Codex's threads and does not say what was picked, so it serves only where that is no loss.
  const shared = typed ?? (threads.every(({ model }) => model === first.model) ? first.model : undefined);
  const goesOnWith = ({ id }: ListedThread): Promise<string | undefined> =>
    modelOf(id, home, registry).catch(() => undefined);
  let isShared = shared !== undefined && !threads.some(isPlainThread) && registry.tryResolve(shared).length > 0;
  if (typed === undefined) isShared &&= !namesFoundLogin(shared ?? "", registry);
  // A typed model may move the one thread that is picked, so we must know which.
  const fits = (own: string | undefined): boolean => (typed ? staysWith(own, typed, registry) : own === shared);
  for (const thread of threads) isShared &&= fits(await goesOnWith(thread));
  if (shared && isShared) return { model: shared, ids: threads.map(({ id }) => id), rest: invocation.rest };
  return hasTerminal() ? reopenById(await askForThread(threads)) : undefined;
}

/** No default will do: the thread's history would go to a provider that the user did not choose for it. */
async function askWhereToGoOn({ isInteractive }: Invocation, id: string, registry: Registry): Promise<string> {
  const [example] = registry.pickerRows();
  if (isInteractive && hasTerminal() && example) {
    const question =
      "Plain Codex made this thread. Which model should go on with it? Its provider gets the whole history.";
    return pickModel(registry, question, "-m");
  }
  const lines = [`Plain Codex made thread ${id}.`, NAME_A_MODEL];
  if (example) lines.push(`For example, add \`-m ${quoteArgument(example)}\`. \`dragoman models\` lists the rest.`);
  throw new SetupError(lines.join("\n"));
}

/** The models of the threads that a `resume` or `fork` may go on with. */
export async function reopenedModels(invocation: Invocation, env: NodeJS.ProcessEnv): Promise<string[]> {
  const { reopening } = invocation;
  if (!reopening) return [];
  const home = codexHome(env);
  const { thread = "" } = reopening;
  if (THREAD_ID.test(thread)) {
    const [start] = await readLineage(home, thread);
    const model = start && !isPlainThread(start) ? (await findThreadState(home, thread))?.model : undefined;
    return model ? [model] : [];
  }
  const threads = await findCandidates(invocation, reopening, home, false);
  return threads.flatMap((each) => (isPlainThread(each) ? [] : (each.model ?? [])));
}

function usesPicker({ isInteractive, options }: Invocation, { thread }: Reopening): boolean {
  return isInteractive && thread === undefined && !options.has("last");
}

/**
 * The threads that fit the command line by Codex's rules, the best first. Unless a model is named, the search for
 * one thread goes on past those of plain Codex, which could not go on unasked.
 */
async function findCandidates(
  invocation: Invocation,
  reopening: Reopening,
  home: string,
  hasModel: boolean,
): Promise<ListedThread[]> {
  const { options, isInteractive } = invocation;
  if (!isInteractive && reopening.thread === undefined && !options.has("last")) return [];
  const folder = realPath(invocation.folder ?? ".");
  const isHere = (thread: ListedThread): boolean => options.has("all") || realPath(thread.folder) === folder;
  const takesExec = !isInteractive || options.has("include-non-interactive");
  const found: ListedThread[] = [];
  const elsewhere: ListedThread[] = [];
  for await (const thread of listThreads(home)) {
    if (!thread.source) continue;
    if (reopening.thread !== undefined) {
      if ((thread.name || thread.firstMessage) !== reopening.thread) continue;
      if (!isHere(thread)) {
        if (isInteractive) elsewhere.push(thread);
        continue;
      }
    } else if (!isHere(thread) || (!takesExec && thread.source === "exec")) continue;
    found.push(thread);
    if (!usesPicker(invocation, reopening) && (hasModel || !isPlainThread(thread))) break;
  }
  return found.length > 0 ? found : elsewhere;
}

/** The model that one of our threads goes on with. Throws a `SetupError` if the user has to name it. */
export async function modelOf(id: string, home: string, registry: Registry): Promise<string | undefined> {
  const state = await findThreadState(home, id);
  if (!state) return undefined;
  const { model, lastAsked, lastAnswered } = state;
  if (!model) throw new SetupError(`Codex has no record of this thread's model.\n${NAME_A_MODEL}`);
  if (model === (await lastPlainModel(home, id))) {
    throw new SetupError(`This fork has had no answer since plain Codex had it on ${model}.\n${NAME_A_MODEL}`);
  }
  // Plain `codex` under `install` records a bare name. An answer on it shows that the user chose it.
  if (model === lastAnswered && nameAtLogin(registry, model) !== model) return nameAtLogin(registry, model);
  try {
    registry.resolve(model);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    throw new SetupError(`This thread is on ${model}, which is not available.\n${error.message}\n${NAME_A_MODEL}`);
  }
  // A project's file may have named it, in which case the proxy refused the turn.
  if (!lastAnswered && namesFoundLogin(model, registry)) {
    throw new SetupError(`This thread has had no answer on ${model}.\n${NAME_A_MODEL}`);
  }
  const chosen = sentTo(state);
  if (!chosen || staysWith(chosen, model, registry)) return model;
  // Codex made this move by itself, on reopening the thread.
  if (model !== lastAsked && registry.tryResolve(nameAtLogin(registry, chosen)).length > 0) {
    return nameAtLogin(registry, chosen);
  }
  throw new SetupError(
    `This thread was on ${chosen}, and has had no answer on ${model}. Say which to go on with: \`-m PROVIDER/MODEL\`.`,
  );
}

async function askForThread(threads: ListedThread[]): Promise<string> {
  const { askToPick } = await import("../terminal/ask");
  const options = threads.map((thread) => {
    const { id, name, firstMessage, model = "no model", updatedAt } = thread;
    const where = isPlainThread(thread) ? `${model} in plain Codex` : model;
    const when = updatedAt.toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
    return { value: id, label: `${oneLine(name || firstMessage || id, 50)} · ${where} · ${when}` };
  });
  return askToPick("Which thread?", options);
}
