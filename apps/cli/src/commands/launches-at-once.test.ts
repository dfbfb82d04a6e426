import { join } from "node:path";
import { dragomanConfig } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { createMachine, write } from "../testing/machine";
import { A_DOLLAR, workForEver } from "../testing/paid-work";

const LAUNCHES = 20;
const LIMIT = 50;

test("a day's limit holds across 20 launches at once, but for the requests under way", async () => {
  const { provider, dragomanHome, exec } = await createMachine();
  const providers = dragomanConfig(provider, { wires: ["chat"], model: A_DOLLAR });
  write(join(dragomanHome, "config.toml"), `limits = { per_day = ${LIMIT} }\n${providers}`);
  const work = workForEver();
  let release: () => void;
  const allHaveAsked = new Promise<void>((resolve) => (release = resolve));
  provider.play(async (view) => {
    if (provider.requests.length === LAUNCHES) release();
    await allHaveAsked;
    return work(view);
  });
  const runs = await Promise.all(Array.from({ length: LAUNCHES }, () => exec("Go.").finally(release)));
  for (const { stderr } of runs) expect(stderr).toContain(`limits.per_day is ${LIMIT}`);
  expect(provider.requests.length).toBeGreaterThanOrEqual(LIMIT);
  expect(provider.requests.length).toBeLessThan(LIMIT + LAUNCHES);
}, 240_000);
