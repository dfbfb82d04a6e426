import type { CodexRequest } from "@dragoman/core";
import { asObjects, asString, isPassthrough, sealSummary } from "@dragoman/core/internal";
import { LRUCache } from "lru-cache";
import type { Target } from "../providers/registry/registry";
import type { ChangedBody } from "./changed-body";
import { readLineage } from "./lineage";
import { isSealedSummary, retellSummary } from "./sealed-history";

const MOST_CHARACTERS = 200_000;
const MOST_REMEMBERED = 8;

/** Makes the summaries that OpenAI encrypted readable for other models, from Codex's record of the thread. */
export class SummaryUnsealer {
  /** Each request of a thread needs the same text, and its rollout may be huge. */
  private readonly remembered = new LRUCache<string, string>({ max: MOST_REMEMBERED });

  constructor(private readonly codexHome: string | undefined) {}

  /** The request's body with a transcript for each such summary, or nothing if it needs none or none can be had. */
  async unseal(request: CodexRequest, targets: Target[]): Promise<ChangedBody | undefined> {
    const summaries = request.input.filter(isSealedSummary);
    if (summaries.length === 0 || targets.every(({ profile }) => isPassthrough(profile))) return undefined;
    // As many characters as the context has tokens fill about a quarter of it.
    const size = Math.min(MOST_CHARACTERS, ...targets.map(({ profile }) => profile.context_window));
    const input = [...asObjects(request.body.input)];
    for (const summary of summaries) {
      const sealed = asString(summary.encrypted_content);
      const retold = await this.retell(request.metadata.rootThreadId, sealed, Math.floor(size / summaries.length));
      if (!retold) return undefined;
      input[input.indexOf(summary)] = { ...summary, retold: sealSummary(retold) };
    }
    const message = "Models other than OpenAI's get a shortened transcript in place of an encrypted summary.";
    return { body: { ...request.body, input }, note: { kind: "dropped", topic: "summary", message } };
  }

  private async retell(threadId: string, sealed: string, size: number): Promise<string | undefined> {
    const { codexHome, remembered } = this;
    if (!codexHome) return undefined;
    const key = `${size} ${sealed}`;
    const known = remembered.get(key);
    if (known) return known;
    const lineage = await readLineage(codexHome, threadId);
    // Codex may archive or compress a rollout at any moment.
    const retold = await retellSummary(lineage, sealed, size).catch(() => undefined);
    if (retold) remembered.set(key, retold);
    return retold;
  }
}
