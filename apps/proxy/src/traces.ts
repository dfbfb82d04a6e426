// What readers of traces need. It imports nothing from Node, so that the inspector can use it too.
export type * from "./observe/inspect/api-types";
export { configLines } from "./observe/traces/config-lines";
export {
  type Attempt,
  countNotes,
  formatCost,
  formatShare,
  hasTimes,
  logLine,
  markEstimate,
  requestNotes,
  sentAttempts,
  servedModel,
  totalOf,
  wasAnswered,
} from "./observe/traces/trace";
export type { WholeTexts } from "./observe/traces/whole-texts";
export { firstRows, localTime, OWNER, UNNAMED } from "./observe/usage/summarise-usage";
export { estimateNote, limitTable, USAGE_NOUNS, usageCells, usageColumns } from "./observe/usage/usage-tables";
