import type { WireName } from "../providers/profile";
import { anthropic } from "./anthropic";
import { chat } from "./chat";
import { gemini } from "./gemini";
import { responses } from "./responses";
import type { Wire } from "./wire";

/** The wires that are translated. `native` needs no translation. */
export const WIRES: Record<Exclude<WireName, "native">, Wire> = { responses, chat, anthropic, gemini };
