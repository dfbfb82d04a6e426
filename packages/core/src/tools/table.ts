import type { JsonObject } from "../json/values";
import { claim, shortHash } from "../model/aliases";
import { Failure } from "../model/failure";
import type { TakeNote } from "../model/notes";
import type { Services } from "../model/services";
import { collectTools, type Declaration, keyOf, type ToolSource } from "./collect";
import { deferredTools } from "./deferred-tools";
import { fullName } from "./name-forms";
import { isOccasional, listByNeed } from "./occasional-tools";
import { offerTools } from "./offer-tools";
import { withoutScriptForms, withoutScriptTools } from "./script";
import { listedSources } from "./search-by-name";
import { shapesFor } from "./shapes";
import type { Editing, ToolShape } from "./shapes/shape";

interface Offer extends Declaration {
  /** Set if Codex runs this tool in another form. */
  shape?: ToolShape;
}

export interface Tool extends Offer {
  /** The name that the model sees. */
  upstreamName: string;
  isFound: boolean;
}

type Identity = Pick<Declaration, "namespace" | "name" | "kind">;

/** Legal on every wire. */
const LEGAL_NAME = /^[A-Za-z_][\w-]{0,63}$/;

/** Maps each of a request's tools to a unique, legal, stable upstream name, and back. */
export class ToolTable {
  readonly callable: Tool[] = [];
  readonly hosted: JsonObject[] = [];
  /** Codex runs these, though the model is not shown them. */
  readonly unlisted: Tool[] = [];
  /** The tools that are listed only once the thread needs them, whether or not it has. */
  readonly occasional: Declaration[];
  /** Every tool that has a shape, listed or not. */
  readonly shaped: Tool[];
  /** The servers and namespaces whose tools a search can find. */
  readonly sources: string[];
  private readonly names = new Map<string, string>();
  private readonly taken = new Set<string>();
  private readonly byUpstreamName = new Map<string, Tool>();
  private readonly byKey = new Map<string, Tool>();

  /** Without `services`, the model gets just what Codex declared. */
  constructor(
    request: ToolSource & { compaction?: string | undefined },
    maxTools = 0,
    note?: TakeNote,
    services?: Services,
    editing?: Editing,
  ) {
    const collected = collectTools(request);
    const { declared: given, found: searched, hosted } = editing ? withoutScriptForms(collected) : collected;
    const offered = services ? offerTools(given, services) : given;
    const shapes = shapesFor({ declared: offered, services, isSummary: Boolean(request.compaction), editing });
    const all = (editing ? withoutScriptTools(offered) : offered).flatMap((tool) => inPlaceOf(tool, shapes));
    // Without a search, the model could not get at a tool that it is not shown.
    const search = all.find((tool) => tool.kind === "search");
    const seldom = search ? all.filter(isOccasional) : [];
    this.sources = search ? listedSources(search.source, request.input) : [];
    this.occasional = services ? [...seldom, ...deferredTools(offered, searched)] : [];
    const declared = all.filter((tool) => !this.occasional.includes(tool));
    const { named, found, unlisted } = listByNeed(this.occasional, { declared, found: searched }, request);
    // Plain tools choose first, so that one named `a__b` keeps that name beside `b` in namespace `a`.
    for (const tool of all) if (!tool.namespace && tool.kind !== "search") this.nameOf(tool);
    for (const tool of [...all, ...searched]) this.nameOf(tool);
    for (const tool of shapes.flatMap((shape) => shape.replaces)) this.nameOf(tool);
    this.shaped = shapes.filter((shape) => !isExtra(shape)).map((shape) => this.toTool(offerOf(shape)));
    const room = maxTools ? maxTools - declared.length : found.length;
    // A summary request offers tools only to begin as its thread did, which part of the list cannot do.
    if (request.compaction && (given.length === 0 || room < 0)) return;
    if (room < 0) throw new Failure("too_many_tools", `${declared.length} declared, ${maxTools} allowed`);
    const hidden = leastRecent(found, found.length - room, collected.finds);
    if (hidden.length > 0)
      note?.({
        kind: "dropped",
        topic: "tools",
        message: `Hid the ${hidden.length} oldest found tools to stay within max_tools.`,
      });
    for (const tool of declared) this.add(tool, false);
    for (const shape of shapes.filter(isExtra)) {
      if (!maxTools || this.callable.length + found.length < maxTools)
        this.shaped.push(this.add(offerOf(shape), false));
    }
    const spare = maxTools ? Math.max(0, maxTools - this.callable.length - found.length) : named.length;
    for (const tool of named.slice(0, spare)) this.add(tool, false);
    for (const tool of found) if (!hidden.includes(tool)) this.add(tool, true);
    const crowdedOut = [...named.slice(spare), ...hidden.filter(isOccasional)];
    for (const tool of [...unlisted, ...crowdedOut]) this.unlisted.push(this.toTool(tool));
    this.hosted = hosted;
  }

  get search(): Tool | undefined {
    return this.callable.find((tool) => tool.kind === "search");
  }

  /** The upstream name of any tool. One that only the history mentions gets a name but stays uncallable. */
  nameOf(tool: Identity): string {
    const key = keyOf(tool);
    let name = this.names.get(key);
    if (name === undefined) {
      name = claim(this.taken, fullName(tool), LEGAL_NAME, (attempt) => `${stem(tool)}_${shortHash(key + attempt)}`);
      this.names.set(key, name);
    }
    return name;
  }

  /** Whether the name stands for some tool, callable or not. */
  knows(upstreamName: string): boolean {
    return this.taken.has(upstreamName);
  }

  knowsNamespace(namespace: string): boolean {
    return [...this.names.keys()].some((key) => key.startsWith(`${namespace}\0`));
  }

  named(upstreamName: string): Tool | undefined {
    return this.byUpstreamName.get(upstreamName);
  }

  find(namespace: string, name: string): Tool | undefined {
    return this.byKey.get(keyOf({ namespace, name, kind: "function" }));
  }

  toTool(declaration: Offer, isFound = false): Tool {
    return { upstreamName: this.nameOf(declaration), isFound, ...declaration };
  }

  private add(declaration: Offer, isFound: boolean): Tool {
    const tool = this.toTool(declaration, isFound);
    this.callable.push(tool);
    this.byUpstreamName.set(tool.upstreamName, tool);
    this.byKey.set(keyOf(tool), tool);
    return tool;
  }
}

/** A tool that is found again counts as new, or no search could bring it back. */
function leastRecent(found: readonly Declaration[], count: number, finds: readonly string[]): Declaration[] {
  const lastFound = (tool: Declaration): number => finds.lastIndexOf(keyOf(tool));
  return count > 0 ? found.toSorted((one, other) => lastFound(one) - lastFound(other)).slice(0, count) : [];
}

function offerOf(shape: ToolShape): Offer {
  return { ...shape.declaration, shape };
}

function isExtra(shape: ToolShape): boolean {
  return shape.isListed && shape.replaces.length === 0;
}

/** What the model is shown where Codex declared this tool. */
function inPlaceOf(tool: Declaration, shapes: readonly ToolShape[]): Offer[] {
  if (!shapes.some((shape) => shape.replaces.includes(tool))) return [tool];
  return shapes.filter((shape) => shape.isListed && shape.replaces[0] === tool).map(offerOf);
}

/** The readable part of an alias. The tool's own name tells the model more than its namespace, so it is cut last. */
function stem({ namespace, name }: Identity): string {
  const prefix = namespace && `${namespace.slice(0, Math.max(16, 51 - name.length))}__`;
  return `${prefix}${name}`
    .replace(/[^\w-]/g, "_")
    .replace(/^(?![A-Za-z_])/, "_")
    .slice(0, 54);
}
