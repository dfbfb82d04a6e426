import type { JsonObject } from "../../json/values";
import type { Content } from "../../model/conversation";
import type { ModelCall } from "../../model/events";
import type { Services } from "../../model/services";
import type { Declaration } from "../collect";
import type { CodexFacts } from "../file-kit";
import type { Problem } from "../problem";

/** A tool that a model sees in another form than the one that Codex runs. */
export interface ToolShape {
  declaration: Declaration;
  /** If not, the model is not shown the tool, but a call to it still runs. */
  isListed: boolean;
  /**
   * Codex's tools that the model then does not see. The shape is listed in the place of the first. One that replaces
   * nothing comes after Codex's tools, if `max_tools` leaves room.
   */
  replaces: readonly Declaration[];
  /** Whether a model means this tool by a name that no listed tool has. */
  answersTo?(name: string, args: JsonObject): boolean;
  /** `args` are those of `call`, fitted to the declaration. Any further change to them goes in `repairs`. */
  toCodex(args: JsonObject, repairs: string[], call: ModelCall): CodexCall | Problem;
  /** The model's call, if `toCodex` could have written this item of the history. */
  fromCodex?(item: JsonObject, result: readonly Content[]): PastCall | undefined;
}

/** `text` is a freeform tool's input, or any other tool's arguments. */
export interface CodexCall {
  type: "run";
  tool: Declaration;
  text: string;
}

/** Unless they are given, the name is the shape's and the result is Codex's. */
export interface PastCall {
  name?: string;
  arguments: string;
  result?: Content[];
}

/** What decides the shapes of one request to one model. */
export interface ShapeContext {
  declared: readonly Declaration[];
  services: Services | undefined;
  /** A summary request may declare no tools, and its history must still read the same. */
  isSummary: boolean;
  /** Absent if the model is to see Codex's own ways to edit. */
  editing?: Editing | undefined;
}

/** For a model whose catalog entry has Codex declare `exec` only for the sake of `read`, `edit` and `write`. */
export interface Editing {
  /** If not, the model gets `apply_patch`: it is set to, or scripts do not work here. */
  usesScripts: boolean;
  /** Whether this Codex starts a reply's calls in their order. */
  keepsOrder: boolean;
  /** Whether the model may be taken to know what a file of this name holds. */
  hasRead(file: string): boolean;
  facts: CodexFacts;
}

export interface ScriptHost extends Pick<Editing, "facts" | "hasRead"> {
  script: Declaration;
  patch: Declaration;
  /** By file, for a Codex that does not keep their order. */
  lastCalls: Map<string, string> | undefined;
}
