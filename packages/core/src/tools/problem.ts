/** Why a call has no one faithful reading. The reason is a sentence for the model. */
export interface Problem {
  type: "problem";
  reason: string;
}

export function problem(reason: string): Problem {
  return { type: "problem", reason };
}
