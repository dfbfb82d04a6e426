// Reading the usage log, and the limits that go beside its figures.
export { type LimitRow, limitRows } from "./observe/usage/limit-rows";
export { OWNER, USAGE_GROUPS } from "./observe/usage/summarise-usage";
export { UsageReader } from "./observe/usage/usage-reader";
export { readLimits } from "./spending/limits";
