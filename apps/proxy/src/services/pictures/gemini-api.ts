import { asObject, asObjects, asString } from "@dragoman/core/internal";
import { Failure } from "@dragoman/core/model";
import type { PictureApi } from "./picture-api";

/** Gemini's image models draw in an ordinary reply. */
export const geminiApi: PictureApi = {
  async encode({ prompt, isTransparent, images }, { profile }, note) {
    if (isTransparent)
      note({ kind: "dropped", topic: "image", message: "This model cannot make a transparent background." });
    const parts = [
      { text: prompt },
      ...images.map(({ mediaType, data }) => ({ inlineData: { mimeType: mediaType, data } })),
    ];
    const body = { contents: [{ role: "user", parts }], generationConfig: { responseModalities: ["TEXT", "IMAGE"] } };
    const model = encodeURIComponent(profile.model.replace(/^models\//, ""));
    return { path: `/models/${model}:generateContent`, contentType: "application/json", body: JSON.stringify(body) };
  },
  usageOf: (reply) => reply.usageMetadata,
  pictureOf(reply) {
    const [candidate = {}] = asObjects(reply.candidates);
    // The images in its thoughts are drafts.
    const parts = asObjects(asObject(candidate.content).parts).filter(({ thought }) => !thought);
    const base64 = parts.map((part) => asString(asObject(part.inlineData ?? part.inline_data).data)).findLast(Boolean);
    if (base64) return { base64 };
    const said = parts.map(({ text }) => asString(text)).join("") || asString(candidate.finishMessage);
    const reason = said || asString(asObject(reply.promptFeedback).blockReason ?? candidate.finishReason);
    if (!reason) throw new Failure("empty_reply", "its reply holds no picture");
    throw new Failure("model_refused", `it made no picture: ${reason}`);
  },
};
