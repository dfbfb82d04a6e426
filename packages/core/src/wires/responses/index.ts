import { asString } from "../../json/values";
import { ReplyNotes } from "../reply-notes";
import type { Wire } from "../wire";
import { ResponsesDecoder } from "./decode-stream";
import { encodeRequest } from "./encode-request";

export const responses: Wire = {
  isPassthrough: false,
  keyHeader: "bearer",
  endpoints: {
    probePath: "/responses",
    fixedHeaders: {},
    pastedEnding: /\/responses$/i,
    hint: /\/responses\/*$/i,
    usualVersion: "/v1",
  },
  modelList: { path: "/models" },
  layout: {
    systemField: "instructions",
    historyField: "input",
    textFields: ["text", "content", "output", "input", "arguments"],
    isHostedSearch: (tool) => asString(tool.type).startsWith("web_search"),
  },
  modelsDevShape: "responses",
  modelsDevPackage: "@ai-sdk/openai",
  hasHostedSearch: true,
  legalCallId: /^[!-~]{1,64}$/,
  encode: encodeRequest,
  createDecoder: (reply, profile, note) => new ResponsesDecoder(reply, profile, new ReplyNotes(note)),
};
