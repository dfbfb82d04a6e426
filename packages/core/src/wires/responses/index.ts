import type { Wire } from "../wire";
import { ResponsesDecoder } from "./decode-stream";
import { encodeRequest } from "./encode-request";

export const responses: Wire = {
  legalCallId: /^[!-~]{1,64}$/,
  encode: encodeRequest,
  createDecoder: (emit, profile) => new ResponsesDecoder(emit, profile),
};
