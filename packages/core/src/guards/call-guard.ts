import { stringifyExact } from "../json/exact";
import { parseJson } from "../json/parse";
import { asArray, asObject, asString, type JsonObject, without } from "../json/values";
import { isPatchTool, isScriptTool } from "../tools/lower";
import type { Tool, ToolTable } from "../tools/table";
import type { ModelCall } from "../turn/events";
import { Conventions, commandKeyOf, type Run } from "./conventions";
import { explain } from "./explanations";
import { fitSchema } from "./fit-schema";
import { parseArguments, type Repairs } from "./parse-arguments";
import { readIntent } from "./read-intent";
import { only, resolveName } from "./resolve-name";
import { readSoleCall } from "./script";
import { fitShellOptions, folderKeyOf, SHELL_TOOLS } from "./shell";

export type Verdict =
  /** `text` is a freeform tool's input, or any other tool's arguments. */
  | { type: "run"; tool: Tool; text: string; repairs: Repairs }
  /** `error` is for the model. */
  | { type: "reject"; error: string };

type Arguments = JsonObject | string;

/** Decides whether a call may run, and as what. It repairs only where there is one faithful reading. */
export class CallGuard {
  private readonly conventions: Conventions;

  constructor(
    private readonly table: ToolTable,
    private readonly userShell: string,
  ) {
    this.conventions = new Conventions(table, userShell);
  }

  judge(call: ModelCall): Verdict {
    if (call.isCut) return { type: "reject", error: explain.cut() };
    const repairs: Repairs = [];
    const given = parseArguments(call.arguments, repairs) ?? (asString(parseJson(call.arguments)) || call.arguments);
    const run = this.route(call, given, repairs);
    if (typeof run === "string") return { type: "reject", error: run };
    const { tool, payload } = run;
    const isAsNamed = call.namespace
      ? tool === this.table.find(call.namespace, call.name)
      : tool.upstreamName === call.name;
    if (!isAsNamed) repairs.unshift(`read ${call.name} as ${tool.upstreamName}`);
    if (typeof payload !== "string") {
      return { type: "run", tool, text: repairs.length > 0 ? stringifyExact(payload) : call.arguments, repairs };
    }
    if (repairs.length === 0 && payload !== asObject(given).input) repairs.push("mended the input");
    return { type: "run", tool, text: payload, repairs };
  }

  /** Whether the name leads anywhere, whatever the arguments. */
  recognises(name: string): boolean {
    return resolveName({ name }, this.table) !== undefined;
  }

  private route(call: Pick<ModelCall, "name" | "namespace">, given: Arguments, repairs: Repairs): Run | string {
    const target = resolveName(call, this.table);
    if (target === undefined) return explain.unknown(call, this.table, this.conventions);
    // Text that starts like JSON and does not parse is broken or cut off, and not raw input.
    if (typeof given === "string" && /^\s*[{"[]/.test(given)) return explain.notJson();
    if (typeof target === "string") return this.routeConvention(target, undefined, given, repairs);
    const isShell = !target.namespace && SHELL_TOOLS.some((name) => name === target.name);
    if (isShell || isScriptTool(target) || isPatchTool(target)) {
      return this.routeConvention(target.name, target, given, repairs);
    }
    return fitTool(target, given, repairs);
  }

  private routeConvention(name: string, called: Tool | undefined, given: Arguments, repairs: Repairs): Run | string {
    const { conventions, table, userShell } = this;
    if (name === "write_stdin") {
      const run = typeof given === "string" ? undefined : conventions.nested(name, fitShellOptions(given, repairs));
      return run ?? explain.unknown({ name }, table, conventions);
    }
    const shellName = SHELL_TOOLS.find((each) => each === called?.name);
    const declaredKey = shellName ? commandKeyOf(shellName) : called ? "input" : "";
    const intent = readIntent(given, { name, declaredKey, userShell, repairs });
    const run = intent && conventions.express(intent, called, repairs);
    if (run) return run;
    if (intent?.type === "script") {
      const sole = readSoleCall(intent.source);
      if (!sole || (typeof sole.argument === "string" && folderKeyOf(intent.options ?? {})))
        return explain.script(conventions);
      repairs.push("took the one call out of a script");
      const argument =
        typeof sole.argument === "string" ? sole.argument : { ...intent.options, ...asObject(sole.argument) };
      return this.route(sole, argument, repairs);
    }
    if (called) return explain.arguments(called);
    // Arguments that mean nothing to the shell may fit the one server that has a tool of this name.
    const owner = intent ? undefined : only(table, (tool) => tool.name === name && declaresAll(tool, given));
    return owner ? fitTool(owner, given, repairs) : explain.unknown({ name }, table, conventions);
  }
}

function declaresAll(tool: Tool, given: Arguments): boolean {
  const keys = Object.keys(asObject(given));
  const properties = asObject(asObject(tool.source.parameters).properties);
  return keys.length > 0 && keys.every((key) => Object.hasOwn(properties, key));
}

function fitTool(tool: Tool, given: Arguments, repairs: Repairs): Run | string {
  if (tool.kind === "custom") {
    const [sole, ...others] = Object.values(asObject(given));
    const input = typeof given === "string" ? given : (given.input ?? (others.length === 0 ? sole : undefined));
    return typeof input === "string" ? { tool, payload: input } : explain.arguments(tool);
  }
  if (typeof given === "string") return explain.notJson();
  const schema = asObject(tool.source.parameters);
  const payload = fitSchema(given, schema, !tool.namespace.startsWith("mcp__"), repairs);
  if (tool.kind !== "search") return { tool, payload };
  // Codex answers a faulty search with "no match", which would mislead the model.
  const lacks = (key: unknown): boolean => (payload[asString(key)] ?? "") === "";
  const hasBadQuery = "query" in payload && !asString(payload.query).trim();
  if (hasBadQuery || asArray(schema.required).some(lacks)) return explain.arguments(tool);
  const { limit = 1 } = payload;
  if (typeof limit === "number" && Number.isInteger(limit) && limit > 0) return { tool, payload };
  repairs.push('dropped a "limit" that is not a positive integer');
  return { tool, payload: without(payload, "limit") };
}
