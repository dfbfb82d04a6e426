import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { FAKE_KEY } from "@dragoman/fixtures";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { createMachine, write } from "../testing/machine";

const MINE =
  "# My notes\r\ndiscover = false # keep\r\n\r\n# About old\r\n[providers.old]\r\nbase_url = 'http://127.0.0.1:9/v1'\r\n";

async function newUser() {
  const machine = await createMachine();
  const [config, keys] = ["config.toml", "keys.json"].map((name) => join(machine.dragomanHome, name));
  write(config, MINE);
  function add(key, ...args) {
    const { child, ended } = machine.start(["add", ...args]);
    child.stdin.end(key);
    return ended;
  }
  return { ...machine, add, keys, config: () => readFileSync(config, "utf8") };
}

test.each(["chat", "responses", "anthropic", "gemini", "ollama"])(
  "a URL on the %s wire is detected, and Codex then works with no variable",
  async (wire) => {
    const user = await newUser();
    const url = user.provider.baseUrl(wire).replace(/(?<=chat|gemini)\/v1\w*$/, "/");
    const { stdout, stderr } = await user.add(`${FAKE_KEY}\r\n`, url, "--name", "mine", "--model", "m.1");
    expect(stdout, stderr).toMatch(new RegExp(`Added mine \\(${wire} wire.*dragoman codex -m mine/m.1`, "s"));
    expect(user.config().replace(/default_model = .*\r\n/, "")).toContain(MINE);
    expect(user.config() + stdout).not.toContain(FAKE_KEY);
    expect(statSync(user.keys).mode & 0o777).toBe(0o600);
    expect((await user.exec("Go.")).stdout.trim()).toBe("Done.");
  },
);

test("a preset is added with its key, and removed without losing a comment", async () => {
  const user = await newUser();
  const added = await user.add(FAKE_KEY, "Groq", "--base-url", user.provider.baseUrl("chat"), "--model", "m", "--json");
  expect(JSON.parse(added.stdout)).toMatchObject({ provider: "groq", wire: "chat", key_stored: true, reached: true });
  expect((await user.run("remove", "GROQ")).stdout).toContain("Removed groq and its stored key");
  expect(user.config()).toBe(MINE);
  expect(readFileSync(user.keys, "utf8")).not.toContain(FAKE_KEY);
  await user.run("remove", "old");
  expect(user.config()).toBe("# My notes\r\ndiscover = false # keep\r\n\r\n# About old\r\n");
});

test("commands that run at once lose no provider and no key", async () => {
  const user = await newUser();
  const names = ["a", "b", "c", "d"];
  await Promise.all(names.map((name) => user.add(FAKE_KEY, user.provider.baseUrl("chat"), "--name", name)));
  expect(Object.keys(parse(user.config()).providers).sort()).toEqual([...names, "old"]);
  expect(Object.keys(JSON.parse(readFileSync(user.keys, "utf8")).keys).sort()).toEqual(names);
});

test("providers that are written inline can be edited too", async () => {
  const user = await newUser();
  write(
    join(user.dragomanHome, "config.toml"),
    "discover = false # keep\nproviders = { a = { preset = 'groq' }, b = { preset = 'xai' } }\n",
  );
  await user.run("remove", "a");
  await user.add(FAKE_KEY, user.provider.baseUrl("chat"), "--name", "c");
  expect([Object.keys(parse(user.config()).providers), user.config().includes("# keep")]).toEqual([["b", "c"], true]);
});

test.each([
  ["a wrong key", "wrong-key-123", (url) => [url], /refused the key.*Nothing was saved/],
  ["no key", "", () => ["deepseek"], /needs a key. Pipe it in/],
  ["two lines for a key", "a\nb", (url) => [url], /one word/],
  ["a key as the argument", "", () => ["sk-0123456789abcdefghijklmnop"], /^(?!.*sk-0).*neither a preset nor a URL/],
  ["a misspelt preset", "", () => ["depseek"], /Did you mean "deepseek"/],
  ["a word that is near nothing", "", () => ["banana"], /^(?!.*Did you mean).*neither a preset.*id at models.dev/],
  [
    "a refused key under a common name",
    "wrong-key-123",
    (url) => ["Kimi", "--base-url", url],
    /kimi is moonshot.*refused the key.*region/s,
  ],
  ["no argument and no terminal", "", () => [], /Presets: openai/],
  ["a URL with no API", FAKE_KEY, (url) => [new URL(url).origin], /no endpoint that Dragoman knows.*--wire/],
  ["a name that is taken", FAKE_KEY, (url) => [url, "--name", "old"], /is taken/],
  ["a preset under a name that is taken", FAKE_KEY, () => ["groq", "--name", "old"], /is taken/],
  ["another path under a taken name", FAKE_KEY, () => ["http://127.0.0.1:9/b/v1", "--name", "old"], /is taken/],
  ["a key in the URL", "", (url) => [`${url}?key=hush`], /^(?!.*hush).*holds a key/],
  ["two URLs", FAKE_KEY, (url) => [url, "--base-url", url], /only one/],
  ["a name with a space", FAKE_KEY, (url) => [url, "--name", "my work"], /--name takes/],
  ["a preset with no address", "key", () => ["azure"], /--base-url/],
])("%s is an error that changes nothing", async (_, key, argsFor, message) => {
  const user = await newUser();
  const { code, stderr } = await user.add(key, ...argsFor(user.provider.baseUrl("chat")));
  expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect([user.config(), existsSync(user.keys)]).toEqual([MINE, false]);
});
