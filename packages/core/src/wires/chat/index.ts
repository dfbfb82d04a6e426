import type { Wire } from "../wire";
import { ChatDecoder } from "./decode-stream";
import { encodeRequest } from "./encode-request";

export const chat: Wire = {
  legalCallId: /^[!-~]{1,40}$/,
  encode: encodeRequest,
  createDecoder: (emit, profile) => new ChatDecoder(emit, profile),
};
