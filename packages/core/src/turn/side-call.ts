import { chain } from "@dragoman/sse";
import { dropBlankText } from "../guards/text/blank-text";
import { thinkTags } from "../guards/text/think-tags";
import type { AskModel } from "../model/ask";
import type { Profile } from "../model/profile";
import { NO_USAGE } from "../model/usage";
import { nextModel } from "../recovery/next-model";
import { newKey, wait } from "../recovery/wait";
import { askWire } from "../wires/translate";
import type { Transport } from "../wires/transport";
import { Budget } from "./budget";
import type { LoopHost } from "./host";
import { askUntilAnswered, type Question } from "./loop";

export interface SideCallHost extends Transport, LoopHost {}

/** A turn is waiting for the answer. */
const MOST_ATTEMPTS = 3;

/**
 * Asks a model for a job beside a turn, such as a search or an image's description. It is retried, and never asked in
 * plainer forms, which would leave out the very search or image that it is for.
 */
export function sideCall(host: SideCallHost): AskModel {
  return async (prompt, reply) => {
    const question: Question = {
      ask: () => askWire(host)(prompt, chain(thinkTags, dropBlankText)(reply)),
      remediesFor: () => [newKey, wait],
    };
    return (await askUntilAnswered(question, new Budget([prompt.profile], {}, MOST_ATTEMPTS), host)).outcome;
  };
}

/**
 * Does work that is no conversation, such as making a picture, with the first of these models that can. `work` throws
 * a `Failure`, and so does this. It is not repeated after an outage, which may have been billed.
 */
export async function withFirstModel<Model extends { profile: Profile }, Result>(
  models: readonly Model[],
  host: LoopHost,
  work: (model: Model) => Promise<Result>,
): Promise<Result> {
  const profiles = models.map(({ profile }) => profile);
  let result!: Result;
  const question: Question = {
    async ask({ model }) {
      result = await work(models[profiles.indexOf(model)] as Model);
      return { reason: "stop", usage: NO_USAGE };
    },
    remediesFor: () => [newKey, nextModel],
  };
  const { outcome } = await askUntilAnswered(question, new Budget(profiles, {}, MOST_ATTEMPTS), host);
  if (outcome.failure) throw outcome.failure;
  return result;
}
