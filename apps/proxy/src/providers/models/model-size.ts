/** A guess. A model of three billion parameters was seen to need the care, and it costs any other one step at most. */
const SMALL_MODEL_PARAMETERS = 10e9;

/** True, or nothing, so that a preset's or family's setting stands. */
export function isSmall(parameters: unknown): true | undefined {
  return (typeof parameters === "number" && parameters < SMALL_MODEL_PARAMETERS) || undefined;
}
