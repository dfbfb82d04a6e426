import type { WireName } from "../providers/profile";
import { chat } from "./chat";
import { responses } from "./responses";
import type { Wire } from "./wire";

/** The wires that are translated. `native` needs no translation. */
export const WIRES: Record<Exclude<WireName, "native">, Wire> = { responses, chat };
