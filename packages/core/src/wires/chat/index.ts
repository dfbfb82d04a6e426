import { ReplyNotes } from "../reply-notes";
import type { Wire } from "../wire";
import { ChatDecoder } from "./decode-stream";
import { encodeRequest } from "./encode-request";

export const chat: Wire = {
  isPassthrough: false,
  keyHeader: "bearer",
  endpoints: {
    probePath: "/chat/completions",
    fixedHeaders: {},
    pastedEnding: /\/chat\/completions$/i,
    hint: /\/chat\/completions\/*$/i,
    usualVersion: "/v1",
  },
  modelList: { path: "/models" },
  layout: {
    historyField: "messages",
    textFields: ["text", "content", "tool_calls", "function", "arguments"],
    cacheMarkField: "cache_control",
    functionField: "function",
  },
  modelsDevShape: "completions",
  modelsDevPackage: "@ai-sdk/openai-compatible",
  hasHostedSearch: false,
  legalCallId: /^[!-~]{1,40}$/,
  encode: encodeRequest,
  createDecoder: (reply, profile, note) => new ChatDecoder(reply, profile, new ReplyNotes(note)),
};
