/** Takes values one at a time, synchronously. */
export interface Sink<Value> {
  push(value: Value): void;
  /** Nothing more will come: pass on whatever is held. */
  end(): void;
}

/** One step of a rewrite. It may drop, hold, change or multiply what it is given. */
export type Stage<In, Out = In> = (next: Sink<Out>) => Sink<In>;

/** Joins stages into one. Values pass through them from left to right. */
export function chain<Value>(...stages: Stage<Value>[]): Stage<Value> {
  return (last) => stages.reduceRight((next, stage) => stage(next), last);
}
