import { asObject, asString } from "../../json/values";
import { readDataUrl } from "../data-url";
import { ReplyNotes } from "../reply-notes";
import type { Wire } from "../wire";
import { AnthropicDecoder } from "./decode-stream";
import { encodeRequest, USUAL_MAX_TOKENS, VERSION_HEADER } from "./encode-request";
import { modelList } from "./model-list";

const LARGEST_IMAGE = 5 * 2 ** 20;

export const anthropic: Wire = {
  isPassthrough: false,
  keyHeader: "x-api-key",
  endpoints: {
    probePath: "/v1/messages",
    fixedHeaders: VERSION_HEADER,
    pastedEnding: /\/messages$/i,
    hint: /\/(?:messages|anthropic(?:\/v1)?)\/*$/i,
    usualVersion: "",
    // Its paths hold their version, and people write base URLs both with and without it.
    mendBasePath: (path) => path.replace(/\/v1$/, ""),
  },
  modelList,
  layout: {
    systemField: "system",
    historyField: "messages",
    textFields: ["text", "content", "input"],
    cacheMarkField: "cache_control",
    isHostedSearch: (tool) => asString(tool.type).startsWith("web_search"),
  },
  modelsDevPackage: "@ai-sdk/anthropic",
  hasHostedSearch: true,
  holdsSearch: ({ block }) => asObject(block).type === "server_tool_use",
  legalCallId: /^[\w-]{1,64}$/,
  essentialFields: ["anthropic_version"],
  usualOutputCap: USUAL_MAX_TOKENS,
  encode: encodeRequest,
  createDecoder: (reply, profile, note, effort) =>
    new AnthropicDecoder(reply, profile, new ReplyNotes(note), profile.effort_messages ? effort : undefined),
  refuseImage(url) {
    if (/^https?:/.test(url)) return undefined;
    const image = readDataUrl(url);
    if (!image || !/^image\/(?:jpeg|png|gif|webp)$/.test(image.mediaType)) return "this model cannot read its format";
    return image.data.length > LARGEST_IMAGE ? "it is larger than 5 MB" : undefined;
  },
};
