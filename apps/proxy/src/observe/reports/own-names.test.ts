import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ENVELOPE_PREFIX } from "@dragoman/core/internal";
import {
  assistantMessage,
  dragomanConfig,
  FAKE_KEY_ENV,
  faults,
  startFakeProvider,
  userMessage,
} from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
import { post } from "../../testing/post";
import { startWith } from "../../testing/start-with";
import { restoreEntry } from "./restore-entry";
import { listSavedFailures, saveFailures } from "./write-report";

/** A failure of a thread in which the model has reasoned, as its proxy leaves it. */
async function savedFailure() {
  const provider = await startFakeProvider(() => faults.httpError(401, "No."));
  onTestFinished(provider.close);
  const { url, env, close } = await startWith(dragomanConfig(provider), FAKE_KEY_ENV);
  const issuer = { provider: "fake-chat", model: "scripted", wire: "chat" };
  const reasoning = {
    type: "reasoning",
    summary: [{ type: "summary_text", text: "Thinking." }],
    encrypted_content: ENVELOPE_PREFIX + JSON.stringify({ issuer, signs: "reasoning", reply: "r" }),
  };
  await post(url, { input: [userMessage("One"), reasoning, assistantMessage("Two"), userMessage("Three")] });
  await close();
  const folder = join(env.DRAGOMAN_HOME, "reports");
  const [{ id, path, namesPath }] = await listSavedFailures(folder);
  const restore = async (names) => (await restoreEntry(id, readFileSync(path, "utf8"), path, names)).trace;
  return { id, folder, restore, saved: readFileSync(namesPath, "utf8") };
}

test("with its own names, a copy still takes the model's reasoning for its own", async () => {
  const { restore, saved } = await savedFailure();
  const { model, notes } = await restore(saved);
  expect(model).toBe("fake-chat/scripted");
  expect(notes.filter(({ kind }) => kind === "dropped")).toEqual([]);
});

test("the names have a version, open without one, and leave the stand-ins if damaged", async () => {
  const { restore, saved } = await savedFailure();
  const { version, names } = JSON.parse(saved);
  expect(version).toBe(1);
  expect((await restore(JSON.stringify(names))).model).toBe("fake-chat/scripted");
  expect((await restore("{")).model).toMatch(/^q\w+-/);
});

test("names whose report is gone are deleted, and the user's other files are not", async () => {
  const { id, folder } = await savedFailure();
  for (const name of ["abc123.names.json", "notes.json"]) writeFileSync(join(folder, name), "{}");
  await saveFailures([], folder);
  expect(readdirSync(folder).sort()).toEqual([`${id}.json`, `${id}.names.json`, "notes.json"]);
});
