import { asObject } from "../../json/values";
import { readDataUrl } from "../data-url";
import { ReplyNotes } from "../reply-notes";
import type { Wire } from "../wire";
import { GeminiDecoder } from "./decode-stream";
import { encodeRequest } from "./encode-request";
import { modelList } from "./model-list";

const VERSION = "/v1beta";

export const gemini: Wire = {
  isPassthrough: false,
  keyHeader: "x-goog-api-key",
  endpoints: {
    probePath: "/models/gemini-flash-latest:streamGenerateContent?alt=sse",
    fixedHeaders: {},
    pastedEnding: /\/models\/[^/]+:\w+$/i,
    hint: /(?:generateContent|\/v1beta\/*)$/i,
    usualVersion: VERSION,
    mendBasePath: (path) => path || VERSION,
  },
  modelList,
  layout: {
    systemField: "systemInstruction",
    historyField: "contents",
    textFields: ["text", "parts"],
    functionsField: "functionDeclarations",
    isHostedSearch: (tool) => Boolean(tool.googleSearch),
  },
  modelsDevPackage: "@ai-sdk/google",
  hasHostedSearch: true,
  holdsSearch: ({ part }) => asObject(part).toolCall !== undefined,
  legalCallId: /^[\w-]{1,64}$/,
  encode: encodeRequest,
  createDecoder: (reply, _profile, note) => new GeminiDecoder(reply, new ReplyNotes(note)),
  refuseImage(url) {
    const mediaType = readDataUrl(url)?.mediaType;
    if (!mediaType) return "this model takes only attached images";
    return /^image\/(?:png|jpeg|webp|hei[cf])$/.test(mediaType) ? undefined : "this model cannot read its format";
  },
};
