import { parseExact } from "../../json/exact";
import { readDataUrl } from "../data-url";
import type { Wire } from "../wire";
import { GeminiDecoder } from "./decode-stream";
import { encodeRequest } from "./encode-request";

export const gemini: Wire = {
  legalCallId: /^[\w-]{1,64}$/,
  encode: encodeRequest,
  createDecoder: (emit) => new GeminiDecoder(emit),
  // Arguments come as objects, and a 64-bit id among them must keep its digits.
  parse: parseExact,
  refuseImage(url) {
    const mediaType = readDataUrl(url)?.mediaType;
    if (!mediaType) return "this model takes only attached images";
    return /^image\/(?:png|jpeg|webp|hei[cf])$/.test(mediaType) ? undefined : "this model cannot read its format";
  },
};
