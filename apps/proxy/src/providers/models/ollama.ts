import type { Effort, JsonObject, WireName } from "@dragoman/core";
import {
  asArray,
  asObject,
  asObjects,
  asString,
  effortsIn,
  firstCount,
  firstEffort,
  holds,
  type ModelFacts,
  own,
} from "@dragoman/core/internal";
import type { Provider } from "../provider";
import { isSmall } from "./model-size";

/** Calls a local server's own API. */
export type Ask = (path: string, body?: JsonObject) => Promise<JsonObject>;

/** What the server says of one model's context, in tokens. */
interface Contexts {
  trained: number | undefined;
  loaded: number | undefined;
  /** Its own `num_ctx`, or all that it was trained for if it runs in the cloud. */
  configured: number | undefined;
}

/** Room for Codex's own prompt and some work, in as little memory as that can take. */
const LEAST_CONTEXT = 32_768;
/** The family that ignores on and off, on servers that do not list a model's levels. */
const TAKES_ONLY_LEVELS = /^gpt-?oss$/;

/**
 * What was loaded when each model was first seen. Codex reads its catalog once, so the number must not follow later
 * loading and unloading.
 */
const firstLoaded = new Map<string, number | undefined>();

export const emptyReply = (): JsonObject => ({});

export async function listOllama(provider: Provider, ask: Ask): Promise<ModelFacts[]> {
  const [tags, running] = await Promise.all([ask("/api/tags"), ask("/api/ps").catch(emptyReply)]);
  const describe = async (tag: JsonObject): Promise<ModelFacts> => {
    const id = asString(tag.name);
    const shown = await ask("/api/show", { model: id }).catch(emptyReply);
    const contexts = readContexts(tag, shown, asObjects(running.models));
    const wire = own(provider.models, id)?.wire ?? provider.wire;
    const canAsk = wire === "ollama";
    const context_window = canAsk ? contextToAskFor(`${provider.baseUrl} ${id}`, contexts) : contextGiven(contexts);
    return {
      id,
      aliases: [id.replace(/:latest$/, "")],
      largestContext: contexts.trained,
      isUsable: holds(shown.capabilities, "tools"),
      isUnloaded: !canAsk && !contexts.loaded && !contexts.configured,
      settings: {
        context_window,
        images: holds(shown.capabilities, "vision"),
        efforts: readEfforts(shown, wire),
        maker_effort: firstEffort(asObject(shown.thinking).default),
        read_first: isSmall(asObject(shown.model_info)["general.parameter_count"]),
        ...(holds(shown.capabilities, "tools") === false && withoutTools(shown)),
      },
    };
  };
  return Promise.all(asObjects(tags.models).map(describe));
}

/** A template with no place for the system prompt drops it with no error, and the tools are described in it. */
function withoutTools({ template }: JsonObject): ModelFacts["settings"] {
  const system_role = /\.(?:System|Messages)\b/.test(asString(template));
  return { tools_in_prompt: true, structured_output: "schema", system_role };
}

function readContexts(tag: JsonObject, { model_info, parameters }: JsonObject, running: JsonObject[]): Contexts {
  const info = asObject(model_info);
  const trained = firstCount(Object.entries(info).find(([key]) => /^[^.]+\.context_length$/.test(key))?.[1]);
  return {
    trained,
    loaded: firstCount(running.find(({ name }) => name === tag.name)?.context_length),
    configured: firstCount(Number(/^num_ctx\s+(\d+)/m.exec(asString(parameters))?.[1]), tag.remote_host && trained),
  };
}

function contextToAskFor(model: string, { trained, loaded, configured }: Contexts): number {
  if (!firstLoaded.has(model)) firstLoaded.set(model, loaded);
  const wanted = Math.max(LEAST_CONTEXT, firstLoaded.get(model) ?? 0, configured ?? 0);
  return Math.min(wanted, trained ?? wanted);
}

/** On other wires the server decides, and until it has loaded the model this is a guess. */
function contextGiven({ trained, loaded, configured }: Contexts): number {
  return loaded ?? configured ?? Math.min(trained ?? LEAST_CONTEXT, LEAST_CONTEXT);
}

function readEfforts({ capabilities, thinking, details }: JsonObject, wire: WireName): Effort[] | undefined {
  const canThink = holds(capabilities, "thinking");
  if (canThink === false) return [];
  const values = asArray(asObject(thinking).values);
  const levels = effortsIn(values);
  if (levels.length > 0) return values.includes(false) ? effortsIn(["none", ...levels]) : levels;
  if (!canThink || wire !== "ollama") return undefined;
  return TAKES_ONLY_LEVELS.test(asString(asObject(details).family)) ? ["low", "medium", "high"] : ["none", "high"];
}
