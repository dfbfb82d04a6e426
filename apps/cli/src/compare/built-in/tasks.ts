import type { Task } from "../task";
import { CODE_CHANGES } from "./code-changes";
import { EXACT_EDITS } from "./exact-edits";
import { type Exercise, taskFrom } from "./exercise";
import { ONE_STEP } from "./one-step";

/** They come in pairs of a kind. Dragoman is tuned on the first of each pair, and never on the second. */
export const EXERCISES: readonly Exercise[] = [...ONE_STEP, ...EXACT_EDITS, ...CODE_CHANGES];

export const BUILT_IN_TASKS: readonly Task[] = EXERCISES.map(taskFrom);
