import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Overrides } from "../codex/overrides";
import { makePlace } from "../trials/place";
import type { Testbed } from "../trials/testbed";
import type { Outcome, Scenario } from "./scenario";

const MINUTES = 5;

const PHRASEBOOK_SERVER: Overrides = {
  "mcp_servers.phrasebook.command": process.execPath,
  // The bundle's files lie side by side.
  "mcp_servers.phrasebook.args": [fileURLToPath(new URL("phrasebook-server.js", import.meta.url))],
  "mcp_servers.phrasebook.required": true,
};

/** Gives a scenario to the real Codex, through the real proxy. */
export async function runScenario(
  { prompt, files = {}, usesPhrasebook }: Scenario,
  model: string,
  testbed: Testbed,
): Promise<Outcome> {
  const place = await makePlace(testbed.folder, testbed.env, files);
  const trial = await testbed.run({ prompt, model, settings: usesPhrasebook ? PHRASEBOOK_SERVER : {} }, place, MINUTES);
  const left = Object.keys(files).filter((name) => existsSync(join(place.workspace, name)));
  const texts = left.map((name) => [name, readFileSync(join(place.workspace, name), "utf8")]);
  return { ...trial, notes: trial.traces.flatMap((trace) => trace.notes), files: Object.fromEntries(texts) };
}
