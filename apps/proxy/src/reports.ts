// Reading and replaying reports.
export { parseReport } from "./observe/reports/parse-report";
export { endsAlike, matchesExpectation, type Replay, replay } from "./observe/reports/replay";
export type { Report } from "./observe/reports/report";
export { restoreEntry } from "./observe/reports/restore-entry";
export { listSavedFailures, type SavedFailure } from "./observe/reports/write-report";
