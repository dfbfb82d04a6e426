export { summariseUsage, USAGE_GROUPS } from "../usage/summarise-usage";
export { UsageLog } from "../usage/usage-log";
export { matchesExpectation, parseReport, type Replay, replay } from "./replay";
export type { Report } from "./report";
export { restoreEntry } from "./restore-entry";
