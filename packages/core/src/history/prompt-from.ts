import type { Prompt } from "../model/ask";
import type { Conversation } from "../model/conversation";
import { estimateTokens } from "../model/estimate-tokens";
import { IGNORE_NOTES } from "../model/notes";
import { nearestEffort, type Profile } from "../model/profile";
import { lowerSchema } from "../tools/schema";
import { fitOutputCap } from "../wires/output-cap";

/** A conversation of which only the steps are required. */
export type PlainConversation = Pick<Conversation, "steps"> & Partial<Conversation>;

/**
 * A prompt for a call that Codex did not make. Its tool schemas, effort and output cap are fitted to the model. Its
 * steps and format are sent as they are.
 */
export function promptFrom(profile: Profile, given: PlainConversation): Prompt {
  const { system = "", steps } = given;
  const tools = (given.tools ?? []).map((tool) => ({
    ...tool,
    schema: lowerSchema(tool.schema, { tool: tool.name, form: profile.schema_form, note: IGNORE_NOTES }),
  }));
  const effort = given.effort && nearestEffort(given.effort, profile.efforts);
  const maxOutputTokens = fitOutputCap(given.maxOutputTokens ?? 0, profile, estimateTokens({ system, steps, tools }));
  return { profile, conversation: { ...given, system, tools, effort, maxOutputTokens } };
}
