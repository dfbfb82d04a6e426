// Finding, starting and ending other programs.
export { type Executable, executableAt } from "./executable";
export { findProgram } from "./find-program";
export { safeSearchVariables, systemProgram } from "./search-path";
export { type BackgroundOptions, endProgram, startAttached, startInBackground } from "./start-program";
export { startTiedToUs } from "./tie-to-us";
