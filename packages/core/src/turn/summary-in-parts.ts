import type { CodexTurn } from "../codex/codex-turn";
import type { AskInto } from "../guards/guard-reply";
import { wholeTranscript } from "../history/replaced-history";
import type { Outcome } from "../model/ask";
import { messagesIn } from "../model/collect-reply";
import { sizeOfText } from "../model/estimate-tokens";
import type { ReplyEvent } from "../model/events";
import type { Profile } from "../model/profile";
import type { Form, SummaryPart } from "../recovery/form";
import type { HostMemory } from "../recovery/host-memory";
import { fitsAtOnce, nextPart, type SummarySoFar, summarySoFar, usualPartSize } from "../recovery/summary-parts";

/** How far one request's summary has come, when a model has to read the thread in parts. */
export class SummaryInParts {
  private text: string | undefined;
  private soFar: SummarySoFar | undefined;

  constructor(
    private readonly codex: CodexTurn,
    private readonly memory: HostMemory,
  ) {
    this.soFar = memory.summaries.get(codex.thread);
  }

  /** The part that this model begins with. Nothing if the whole thread may fit. */
  first(model: Profile): SummaryPart | undefined {
    return fitsAtOnce(this.transcript, model) && !this.soFar ? undefined : this.next(usualPartSize(model));
  }

  next(size: number): SummaryPart | undefined {
    return nextPart(this.transcript, this.soFar, size);
  }

  /** For a form that did not fit. */
  smaller({ model, part }: Form): SummaryPart | undefined {
    return this.next(part ? Math.min(part.size, sizeOfText(part.text)) / 2 : usualPartSize(model));
  }

  /** Asks for a part that is not the last. Its answer is kept for the next part, and Codex gets none of it. */
  async keep(part: SummaryPart, ask: AskInto): Promise<Outcome> {
    const events: ReplyEvent[] = [];
    const outcome = await ask({ push: (event) => void events.push(event), end() {} });
    if (outcome.failure) return outcome;
    this.soFar = summarySoFar(this.transcript, part, messagesIn(events).join("\n\n"));
    this.memory.summaries.set(this.codex.thread, this.soFar);
    return outcome;
  }

  /** Codex has its summary. */
  forget(): void {
    this.memory.summaries.delete(this.codex.thread);
  }

  private get transcript(): string {
    this.text ??= wholeTranscript(this.codex.request.input);
    return this.text;
  }
}
