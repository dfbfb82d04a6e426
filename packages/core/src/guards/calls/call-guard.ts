import { stringifyExact } from "../../json/exact";
import { parseJson } from "../../json/parse";
import { asObject, asString, isObject, type JsonObject } from "../../json/values";
import type { ModelCall } from "../../model/events";
import { objectToHiddenKey } from "../../model/hidden-keys";
import { isDeferredName } from "../../tools/deferred-tools";
import { type Problem, problem } from "../../tools/problem";
import { plainKey } from "../../tools/property-names";
import { isScriptTool } from "../../tools/script";
import { widenSearch } from "../../tools/search-by-name";
import { isPatchTool } from "../../tools/shapes/patch";
import { READ } from "../../tools/shapes/read";
import { argumentsCarrying, scriptCarrying, storedCall } from "../../tools/stored-call";
import type { Tool, ToolTable } from "../../tools/table";
import { disagreeingKeys, dropOptions, mergeKeys } from "./call-keys";
import { opensWithCallMarkup } from "./call-markup";
import { Conventions, type Run } from "./conventions";
import { notRun, type Rejection, reject } from "./explanations";
import { fitTool } from "./fit-tool";
import { type LookUp, readLookUp } from "./look-up";
import { findLostBackslash } from "./lost-backslashes";
import { namesAnotherDialect, withCommandKey } from "./other-shells";
import { parseArguments, type Repairs } from "./parse-arguments";
import { readProcessCall } from "./processes";
import { readIntent } from "./read-intent";
import { resolveName } from "./resolve-name";
import { fitOptionTypes, isShellToolName, SHELL_TOOLS } from "./shell";
import { readSoleCall } from "./sole-call";
import { findUnloaded } from "./unloaded-tool";

/** `text` is a freeform tool's input, or any other tool's arguments. A guess only looks for the tool that was called. */
export type Judgement = { type: "run"; tool: Tool; text: string; repairs: Repairs; isGuess?: boolean } | Rejection;

/** An object, or raw text where the model sent no JSON. */
type Arguments = JsonObject | string;
type Name = Pick<ModelCall, "name" | "namespace">;

const IMAGE_PATH = /\.(?:png|jpe?g|gif|webp)$/i;
const MAY_BE_UNLOADED = /^(?:mcp__[\w-]+|multi_agent_v\d)__[\w-]+$/;
const OPENS_LIKE_JSON = /^\s*[{"[]/;

/** Decides whether a call may run, and as what. A repair accounts for every key and word, or the call is rejected. */
export class CallGuard {
  private readonly conventions: Conventions;

  constructor(
    private readonly table: ToolTable,
    private readonly userShell: string,
  ) {
    this.conventions = new Conventions(table, userShell);
  }

  judge(call: ModelCall): Judgement {
    if (call.isCut) return reject.cut();
    const error = objectToHiddenKey(call.arguments);
    if (error) return { type: "reject", error };
    const repairs: Repairs = [];
    const given = parseArguments(call.arguments, repairs) ?? rawInputOf(call.arguments);
    const run = this.route(call, given, repairs);
    if (run.type === "reject") return this.lookFor(run, call, asObject(given));
    const { tool, payload } = run.standsIn ? carrying(run, call, asObject(given)) : this.asImageView(run, call);
    if (!this.isExactName(call, tool)) repairs.unshift(`read ${call.name} as ${tool.upstreamName}`);
    const isFreeform = typeof payload === "string";
    if (isFreeform && repairs.length === 0 && payload !== asObject(given).input) repairs.push("mended the input");
    if (tool.shape) {
      const lowered = tool.shape.toCodex(isFreeform ? { input: payload } : payload, repairs, call);
      if (lowered.type === "problem") return notRun(lowered.reason);
      return { ...lowered, tool: this.table.toTool(lowered.tool), repairs };
    }
    if (isFreeform) return { type: "run", tool, text: payload, repairs };
    const text = repairs.length > 0 ? stringifyExact(payload) : call.arguments;
    const widened = tool.kind === "search" && widenSearch(payload, this.table.sources);
    if (!widened) return { type: "run", tool, text, repairs };
    repairs.push("searched for names by their words");
    const carrier = argumentsCarrying({ name: tool.upstreamName, arguments: text }, widened);
    return { type: "run", tool, text: stringifyExact(carrier), repairs };
  }

  private lookFor(rejection: Rejection, call: ModelCall, args: JsonObject): Judgement {
    const run = findUnloaded(rejection, call, args, this.conventions);
    if (!run) return { type: "reject", error: rejection.error };
    const text = typeof run.payload === "string" ? run.payload : stringifyExact(run.payload);
    return { type: "run", tool: run.tool, text, repairs: ["looked for a tool that is not loaded"], isGuess: true };
  }

  /** Whether the name leads anywhere, whatever the arguments. */
  recognises(name: string): boolean {
    const { table, conventions } = this;
    if (MAY_BE_UNLOADED.test(name) && (table.search || conventions.defersTools)) return true;
    return resolveName({ name }, table) !== undefined || table.shaped.some(({ shape }) => shape?.answersTo?.(name, {}));
  }

  /** Other agents read a picture as they do a text. */
  private asImageView(run: Run, call: ModelCall): Run {
    const isRead = run.tool.shape && run.tool.name === READ.name;
    const [path, ...others] = isRead ? Object.values(asObject(run.payload)) : [];
    const tool = others.length === 0 && IMAGE_PATH.test(asString(path)) && this.table.find("", "view_image");
    return tool ? carrying({ type: "run", tool, payload: { path } }, call, asObject(run.payload)) : run;
  }

  private isExactName({ name, namespace }: Name, tool: Tool): boolean {
    return namespace ? tool.namespace === namespace && tool.name === name : tool.upstreamName === name;
  }

  private route(call: Name, given: Arguments, repairs: Repairs): Run | Rejection {
    const target = resolveName(call, this.table);
    if (target === undefined) return this.routeUnlisted(call, given, repairs);
    // Such text is broken or cut off, and not raw input.
    if (typeof given === "string" && OPENS_LIKE_JSON.test(given)) return reject.notJson();
    if (typeof given === "string" && opensWithCallMarkup(given)) return reject.brokenMarkup();
    if (typeof target === "string") return this.routeUndeclared(target, given, repairs);
    const isShell = !target.namespace && isShellToolName(target.name);
    if (!isShell && !isScriptTool(target) && !isPatchTool(target)) return fitTool(target, given, repairs);
    return this.routeIntent(target.name, target, given, repairs);
  }

  /** A shape has other names, and Codex's prompts name some tools that it keeps inside `exec`. */
  private routeUnlisted(call: Name, given: Arguments, repairs: Repairs): Run | Rejection {
    const { conventions, table } = this;
    const name = fullNameOf(call);
    // A server's tool of that name may work on other files than this machine's.
    const isAServers = table.callable.some((each) => each.namespace && plainKey(each.name) === plainKey(name));
    const shaped = isAServers ? undefined : table.shaped.find((each) => each.shape?.answersTo?.(name, asObject(given)));
    if (shaped) return fitTool(shaped, given, repairs);
    const lookUp =
      isAServers || typeof given === "string" ? undefined : readLookUp(name, given, this.userShell, repairs);
    if (lookUp) return this.routeLookUp(lookUp, repairs);
    const input = isAServers ? undefined : readProcessCall(name, asObject(given), repairs);
    if (input && conventions.hasSessions) return this.route({ name: "write_stdin" }, input, repairs);
    const script = isDeferredName(name) && typeof given !== "string" ? conventions.nested(name, given) : undefined;
    return script ?? reject.unknown(call, asObject(given), conventions);
  }

  private routeLookUp(lookUp: LookUp | Problem, repairs: Repairs): Run | Rejection {
    const { conventions } = this;
    if (lookUp.type === "problem") return reject.problem(lookUp, false, conventions);
    const { command, type: _, ...options } = lookUp;
    const run = conventions.express({ type: "command", command, key: "", options }, undefined, repairs);
    return run.type === "run" ? { ...run, standsIn: true } : reject.problem(run, false, conventions);
  }

  /** For a name of Codex's, or of another agent's shell, that is not declared. A server may have a tool of that name too. */
  private routeUndeclared(name: string, given: Arguments, repairs: Repairs): Run | Rejection {
    const { conventions, table } = this;
    const owners = table.callable.filter((tool) => tool.name === name && declaresAll(tool, given));
    const [owner] = owners;
    if (owner) {
      const fitsThisMachine = this.routeToMachine(name, given, []).type === "run";
      if (fitsThisMachine || owners.length > 1) return reject.ambiguous(name, owners, conventions);
      return fitTool(owner, given, repairs);
    }
    return this.routeToMachine(name, given, repairs);
  }

  private routeToMachine(name: string, given: Arguments, repairs: Repairs): Run | Rejection {
    const { conventions } = this;
    if (namesAnotherDialect(name, this.userShell)) {
      return reject.problem(
        problem(`commands here are read by ${this.userShell || "a POSIX shell"}.`),
        false,
        conventions,
      );
    }
    const canAct = conventions.shell || conventions.script || conventions.patch;
    if (canAct && name !== "write_stdin") {
      return this.routeIntent(
        name,
        undefined,
        typeof given === "string" ? given : withCommandKey(given, repairs),
        repairs,
      );
    }
    const run = typeof given === "string" ? undefined : conventions.nested(name, fitOptionTypes(given, repairs));
    return run ?? reject.unknown({ name }, asObject(given), conventions);
  }

  private routeIntent(name: string, called: Tool | undefined, given: Arguments, repairs: Repairs): Run | Rejection {
    const { conventions, userShell } = this;
    const intent = readIntent(given, { name, declaredKey: bodyKeyOf(called), userShell, repairs });
    const lost = intent.type === "script" && conventions.script && findLostBackslash(intent.source);
    if (lost) return reject.lostBackslash(lost, conventions);
    let result: Run | Rejection | Problem =
      intent.type === "problem" ? intent : conventions.express(intent, called, repairs);
    if (result.type === "problem" && intent.type === "script") {
      result = this.routeSoleCall(intent.source, intent.options, repairs) ?? result;
    }
    if (result.type !== "problem") return result;
    return reject.problem(result, name === "apply_patch" || intent.type === "patch", conventions);
  }

  /** A script that cannot run as it is may be one call, which can. The script's options then belong to that call. */
  private routeSoleCall(source: string, options: JsonObject, repairs: Repairs): Run | Rejection | Problem | undefined {
    const sole = readSoleCall(source);
    if (!sole) return undefined;
    const { name, argument } = sole;
    if (typeof argument !== "string" && !isObject(argument)) return problem("the call's argument is not an object.");
    repairs.push("took the one call out of a script");
    const takesOptions = name === "apply_patch" || isShellToolName(name);
    if (!takesOptions) return dropOptions(options, repairs) ?? this.route({ name }, argument, repairs);
    const merged = mergeKeys(options, typeof argument === "string" ? { input: argument } : argument);
    return merged ? this.route({ name }, merged, repairs) : disagreeingKeys();
  }
}

/** The same call to Codex, from which the model's own can be read back. */
function carrying({ tool, payload }: Run, call: ModelCall, args: JsonObject): Run {
  const stored = storedCall(call, { name: "look_up", args });
  const carrier = typeof payload === "string" ? scriptCarrying(stored, payload) : argumentsCarrying(stored, payload);
  return { type: "run", tool, payload: carrier };
}

function fullNameOf({ namespace, name }: Name): string {
  return namespace && namespace !== "functions" ? `${namespace}.${name}` : name;
}

/** Raw input may come as a JSON string. */
function rawInputOf(text: string): string {
  return asString(parseJson(text)) || text;
}

function bodyKeyOf(tool: Tool | undefined): string {
  if (!tool) return "";
  return isShellToolName(tool.name) ? SHELL_TOOLS[tool.name].commandKey : "input";
}

function declaresAll(tool: Tool, given: Arguments): boolean {
  const keys = Object.keys(asObject(given));
  const properties = asObject(asObject(tool.source.parameters).properties);
  return keys.length > 0 && keys.every((key) => Object.hasOwn(properties, key));
}
