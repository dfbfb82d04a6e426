/** A step's announcement is short, so only the end of a reply is read. */
const LONGEST_SENTENCE = 200;
const LAST_SENTENCE = /(?:^|[.!?]\s+|\n)((?:[^.!?\n]|\.(?=\S))+)[.…]*$/;
const WILL_ACT =
  /^(?:(?:ok|okay|good|so),? )?(?:(?:(?:now|next|first),? )?let me|(?:now|next|first),? I(?:['’]ll| will)|I(?:['’]ll| will) now) (?:\w+ly )?(?:read|open|look|check|inspect|search|find|run|test|edit|fix|update|change|write|create|add|apply)\b/i;
const LEADS_ON = /^(?:here|I|let|now|next|first)\b.*:$/i;
/** The step waits for something, most often for the user. */
const IS_CONDITIONAL = /\b(?:if|once|when|after|unless|until|you|your)\b/i;
/** The steps after such a question are an offer, and wait for its answer. */
const ASKS_LEAVE = /\b(?:(?:shall|should|may|can) (?:I|we)|(?:do|would) you|want me to)\b[^?\n]*\?/i;

/** Whether a reply's last words lead up to something that never came. */
export function endsInAnnouncement(text: string): boolean {
  const end = text.trimEnd().slice(-LONGEST_SENTENCE);
  const sentence = LAST_SENTENCE.exec(end)?.[1] ?? "";
  if (IS_CONDITIONAL.test(sentence) || ASKS_LEAVE.test(end)) return false;
  return WILL_ACT.test(sentence) || LEADS_ON.test(sentence);
}
