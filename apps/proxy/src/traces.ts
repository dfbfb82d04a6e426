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
  requestNotes,
  sentAttempts,
  servedModel,
} from "./observe/traces/trace";
export type { WholeTexts } from "./observe/traces/whole-texts";
