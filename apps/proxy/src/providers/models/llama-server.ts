import type { JsonObject } from "@dragoman/core";
import {
  asArray,
  asObject,
  asString,
  firstCount,
  firstFlag,
  type ModelFacts,
  readModelEntry,
} from "@dragoman/core/internal";
import { withContext } from "./local-context";
import { isSmall } from "./model-size";

/** A router gives each model a `status`. A server without one has one model, and takes any name for it. */
export function isSingleModel(entries: readonly JsonObject[]): boolean {
  return entries.length === 1 && entries[0]?.status === undefined;
}

/** `props` is the reply to `/props`, which only a server with a single model is asked for. */
export function readLlamaEntry(entry: JsonObject, props: JsonObject): ModelFacts {
  const usual = readModelEntry(entry);
  const meta = asObject(entry.meta);
  const args = asArray(asObject(entry.status).args).map((arg) => asString(arg));
  const given = firstCount(asObject(props.default_generation_settings).n_ctx, meta.n_ctx, contextIn(args));
  const facts = {
    ...usual,
    aliases: asArray(entry.aliases).map((alias) => asString(alias)),
    settings: {
      images: firstFlag(asObject(props.modalities).vision, usual.settings.images),
      tools_in_prompt: losesTools(asObject(props.chat_template_caps)) || undefined,
      read_first: isSmall(meta.n_params),
      calls_as_text: hasUnfitGrammar(props) || undefined,
    },
  };
  return withContext(facts, given, firstCount(meta.n_ctx_train));
}

/** The server says nothing when a template leaves out the tools, or the calls that the model has made. */
function losesTools({ supports_tools, supports_tool_calls }: JsonObject): boolean {
  return supports_tools === false || supports_tool_calls === false;
}

/**
 * From a template that puts an id inside each call, as Mistral Small 3.2's does, the server derives a grammar with
 * `[ARGS]` twice. That forbids what the model was trained to write, and can make the server abort.
 */
function hasUnfitGrammar({ chat_template: template }: JsonObject): boolean {
  return asString(template).includes("[CALL_ID]");
}

/** The context that one request will get once a router has started the model with these arguments. */
function contextIn(args: readonly string[]): number {
  const whole = numberAfter(args, "--ctx-size", "-c");
  const slots = numberAfter(args, "--parallel", "-np");
  const isShared = args.includes("--kv-unified") || args.includes("-kvu");
  return slots > 1 && !isShared ? Math.floor(whole / slots) : whole;
}

function numberAfter(args: readonly string[], ...options: string[]): number {
  const at = args.findLastIndex((arg) => options.includes(arg));
  return at < 0 ? 0 : Number(args[at + 1]);
}
