// Shared with Dragoman's own proxy and CLI. Any release may change these.
export { adoptEntry } from "./codex/catalog-entry";
export { readableBy } from "./codex/catalog-values";
export { type CodexProgram, isAtLeast, readCodexProgram } from "./codex/codex-program";
export { judgeContext, leastContext } from "./codex/context-size";
export { requestFrom } from "./codex/read-request";
export { ResponseWriter } from "./codex/response-writer";
export { serializeEvents } from "./codex/serialize-events";
export { splitOffMemories } from "./codex/split-off-memories";
export { readFolders, readTurnMetadata } from "./codex/turn-metadata";
export { ENVELOPE_PREFIX, sealSummary } from "./history/envelope";
export { hashImage, openDescriptions, sealDescriptions } from "./history/image-descriptions";
export { followsUser } from "./history/openers";
export { isFailedEdit, lacksScriptHost } from "./history/stored-results";
export { shortenedTranscript, type TranscriptEntry, transcriptEntry } from "./history/transcript";
export { parseJson } from "./json/parse";
export {
  asArray,
  asCount,
  asObject,
  asObjects,
  asString,
  isObject,
  type JsonObject,
  own,
  without,
} from "./json/values";
export { hideKeys } from "./model/hidden-keys";
export { oneLine } from "./model/one-line";
export { costAt, type Price, tierAt } from "./model/price";
export { defaultEffort, nearestEffort, startingEffort } from "./model/profile";
export { COMMON_NAMES } from "./providers/common-names";
export { WORDINGS } from "./providers/error-wordings";
export { makerEffort } from "./providers/known-models";
export { newerInLine } from "./providers/model-line";
export { withUsualWindow } from "./providers/usual-window";
export { isAboutStaleState, lessonsFrom } from "./recovery/known-refusals";
export { longestSideOf } from "./recovery/request-facts";
export { capHintsIn } from "./recovery/smaller-cap";
export { type AgentModels, limitAgentModels } from "./tools/agent-models";
export { FILE_TOOLS } from "./tools/shapes";
export { argumentsCarrying, readStoredCall, type StoredCall, scriptCarrying } from "./tools/stored-call";
export { ToolTable } from "./tools/table";
export { WORKING } from "./turn/announcer";
export type { LoopHost } from "./turn/host";
export { withFirstModel } from "./turn/side-call";
export { WIRES } from "./wires";
export { guessBasePaths, guessWires, trimBasePath } from "./wires/base-path";
export { classifyError, classifyHttpError } from "./wires/classify-error";
export { readDataUrl } from "./wires/data-url";
export { isPassthrough } from "./wires/is-passthrough";
export { effortsIn, firstCount, firstEffort, firstFlag, holds, type ModelFacts } from "./wires/model-facts";
export { BODY_FIELDS, flattenTools, isHostedSearch, toolNameOf } from "./wires/read-body";
export { holdsError, isBareMessage } from "./wires/read-error";
export { readModelEntry, readModelPage } from "./wires/read-model-list";
export { readDescribedPrice } from "./wires/read-price";
export { readCounts } from "./wires/read-usage";
export { meaningOf } from "./wires/stop-reason";
