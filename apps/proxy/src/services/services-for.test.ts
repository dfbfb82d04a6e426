import { expect, test } from "vitest";
import { loadRegistry } from "../index";
import { homeWith } from "../testing/home";
import { presetConfig } from "../testing/search";
import { CACHED_SEARCH_HEADER, servicesFor } from "./services-for";

const SANDBOXED = { [CACHED_SEARCH_HEADER]: "true", "x-codex-turn-metadata": '{"sandbox":"seccomp"}' };

test.each([
  ["xai/grok-5", SANDBOXED, false],
  ["xai/grok-5", {}, true],
  ["anthropic/claude-opus-5-5", SANDBOXED, true],
])("%s is offered a search unless that is known to be refused: %#", async (model, headers, isOffered) => {
  const config = `discover = false\n${presetConfig(model.split("/")[0])("http://127.0.0.1:1")}`;
  const registry = await loadRegistry({ env: homeWith(config, { KEY: "a-key" }) });
  const targets = registry.resolve(model);
  expect(servicesFor(registry, targets, headers)(targets[0].profile).search).toBe(isOffered);
});
