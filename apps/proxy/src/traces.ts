// What readers of traces need. It imports nothing from Node, so that the inspector can use it too.
export type * from "./observe/inspect/api-types";
export { countNotes, formatCost, formatShare, hasTimes, logLine, servedModel } from "./observe/traces/trace";
export type { WholeTexts } from "./observe/traces/whole-texts";
