import type { CodexTurn } from "../codex/codex-turn";
import { guardReply } from "../guards/guard-reply";
import { type AskModel, wrap } from "../model/ask";
import type { Profile } from "../model/profile";
import { answerFromReasoning } from "../recovery/answer-from-reasoning";
import { askAgain } from "../recovery/ask-again";
import { describeImages, type Sight } from "../recovery/describe-images";
import { followUp } from "../recovery/follow-up";
import { plainer } from "../recovery/plainer";
import { createPreview } from "../recovery/preview";
import type { Recovery } from "../recovery/recovery";
import { dropRefusedSearch } from "../recovery/refused-search";
import { retry } from "../recovery/retry";
import { plainerAfterServerErrors } from "../recovery/server-errors";
import { shortenSummary } from "../recovery/shorten-summary";
import { shrinkImages } from "../recovery/shrink-images";
import { transcriptAsSummary } from "../recovery/transcript-as-summary";
import { askProvider } from "../wires/ask-provider";
import type { Transport } from "../wires/transport";
import { route } from "./route";

/** A whole turn as one call. Each middleware sees only the failures that those below it could not get past. */
export function composeTurn(
  codex: CodexTurn,
  profiles: readonly Profile[],
  transport: Transport,
  recovery: Recovery,
  sight: Sight,
): AskModel {
  const preview = createPreview(codex.prepare);
  return wrap(
    askProvider(transport, codex.prepare),
    transcriptAsSummary(codex.transcript, recovery),
    route(profiles, recovery),
    shortenSummary(recovery, preview),
    plainer(recovery, preview),
    answerFromReasoning(codex.callSigns, recovery),
    askAgain(recovery),
    followUp(codex.callSigns, recovery),
    retry(recovery),
    dropRefusedSearch(recovery),
    plainerAfterServerErrors(recovery),
    describeImages(sight, recovery),
    shrinkImages(recovery),
    guardReply(codex.expectations, recovery.note),
  );
}
