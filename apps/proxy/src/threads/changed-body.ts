import type { JsonObject, Note } from "@dragoman/core";

/** The body of Codex's request as the proxy has changed it, and why. */
export interface ChangedBody {
  body: JsonObject;
  note: Note;
}
