export { formatEvent } from "./format-event";
export { createEventReader, EventTooLargeError, type ReaderOptions, type ServerEvent } from "./read-events";
export { createRewriter, type Rewriter } from "./rewrite";
export { chain, type Sink, type Stage } from "./stage";
