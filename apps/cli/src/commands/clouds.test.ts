import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fakeWires } from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
import { createMachine, write } from "../testing/machine";

const CONFIG = "discover = false\n";
const VERTEX = "/v1/projects/p/locations/global/publishers";
const WIRES_BY_PATH = { responses: /responses$/, gemini: /GenerateContent/, anthropic: /messages$|RawPredict$/ };
const CREDENTIALS = JSON.stringify({ Version: 1, AccessKeyId: "AKIDEXAMPLE", SecretAccessKey: "made-up" }, null, 2);

/** A user with a cloud on loopback, whose vendors' CLIs are scripts. */
async function newUser() {
  const machine = await createMachine();
  const configPath = join(machine.dragomanHome, "config.toml");
  write(configPath, CONFIG);
  const cloud = { requests: [], status: 400 };
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    const body = await json(request);
    if (Object.keys(body).length === 0) return response.writeHead(cloud.status).end('{"error":{"message":"No."}}');
    cloud.requests.push({ url, headers, body });
    const [wire] = Object.entries(WIRES_BY_PATH).find(([, path]) => path.test(url));
    response.writeHead(200, { "content-type": "text/event-stream" }).end(fakeWires[wire].write({ text: "Done." }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const argumentsPath = join(machine.root, "arguments");
  const install = (name, script) =>
    write(join(machine.binFolder, name), `#!/bin/sh\necho "$*" > '${argumentsPath}'\n${script}\n`, 0o755);
  install("gcloud", "echo google-token");
  install("az", "echo entra-token");
  install("aws", `echo '${CREDENTIALS}'`);
  function add(id, path, key = "") {
    const { child, ended } = machine.start([
      "add",
      id,
      "--base-url",
      `http://127.0.0.1:${server.address().port}${path}`,
    ]);
    child.stdin.end(key);
    return ended;
  }
  async function ask(model) {
    const { stdout, stderr } = await machine.exec("-m", model, "Go.");
    expect(stdout.trim(), stderr).toBe("Done.");
    return cloud.requests.at(-1);
  }
  const config = () => readFileSync(configPath, "utf8");
  return { ...machine, cloud, install, add, ask, config, ranWith: () => readFileSync(argumentsPath, "utf8").trim() };
}

test("Vertex serves Gemini and Claude with Google's default credentials", async () => {
  const user = await newUser();
  const { stdout, stderr } = await user.add("vertex", `${VERTEX}/google`);
  expect(stdout, stderr).toMatch(/uses Google's default credentials.*-m vertex\/gemini-4-argon/s);
  expect(user.ranWith()).toBe("auth application-default print-access-token");
  expect(existsSync(join(user.dragomanHome, "keys.json"))).toBe(false);
  expect(await user.ask("vertex/gemini-4-argon")).toMatchObject({
    url: `${VERTEX}/google/models/gemini-4-argon:streamGenerateContent?alt=sse`,
    headers: { authorization: "Bearer google-token" },
  });
  const claude = await user.ask("vertex/claude-opus-5-5@default");
  expect(claude).toMatchObject({
    url: `${VERTEX}/anthropic/models/claude-opus-5-5@default:streamRawPredict`,
    headers: { authorization: "Bearer google-token" },
    body: { anthropic_version: "vertex-2023-10-16", stream: true },
  });
  expect([claude.body.model, claude.headers["anthropic-version"]]).toEqual([undefined, undefined]);
});

test("Bedrock signs a key with the profile that was chosen when it was added", async () => {
  const user = await newUser();
  Object.assign(user.env, { AWS_PROFILE: "work", AWS_REGION: "eu-west-1" });
  expect((await user.add("bedrock", "/openai/v1")).stdout).toContain("uses your AWS profile");
  user.env.AWS_PROFILE = "other";
  const { url, headers } = await user.ask("bedrock/eu.anthropic.claude-opus-5-5");
  expect([url, user.ranWith()]).toEqual(["/anthropic/v1/messages", "configure export-credentials --profile work"]);
  const signed = atob(headers["x-api-key"].replace("bedrock-api-key-", ""));
  expect(signed).toMatch(/AKIDEXAMPLE%2F\d+%2Feu-west-1%2Fbedrock/);
  expect(signed).not.toContain("made-up");
});

test.each([
  ["Entra", "", [{ authorization: "Bearer entra-token" }, { authorization: "Bearer entra-token" }]],
  ["a key", "the-key", [{ "api-key": "the-key" }, { "x-api-key": "the-key" }]],
])("Azure serves GPT and Claude with %s", async (_name, key, [gpt, claude]) => {
  const user = await newUser();
  await user.add("azure", "/openai/v1", key);
  expect(await user.ask("azure/gpt-6.1-sol")).toMatchObject({ url: "/openai/v1/responses", headers: gpt });
  expect(await user.ask("azure/claude-opus-5-5")).toMatchObject({ url: "/anthropic/v1/messages", headers: claude });
});

test("nothing is saved until the address is known and the sign-in works", async () => {
  const user = await newUser();
  expect((await user.run("add", "vertex")).stderr).toContain("Set GOOGLE_CLOUD_PROJECT");
  user.cloud.status = 403;
  expect((await user.add("vertex", `${VERTEX}/google`)).stderr).toContain("refused Google's default credentials");
  user.install("az", "echo 'No account.' >&2; exit 1");
  expect((await user.add("azure", "/openai/v1")).stderr).toMatch(/`az login`.*No account.*API key/s);
  expect(user.config()).toBe(CONFIG);
});

test("after install, a preset's command and its account work without the shell's variables", async () => {
  const user = await newUser();
  user.install("aws", "echo first-key");
  const added = await user.add("bedrock", "/openai/v1");
  expect(user.config(), added.stderr).toContain("[providers.bedrock]");
  const folder = join(user.root, "vendor");
  write(join(folder, "aws"), "#!/usr/bin/env beside\n", 0o755);
  write(join(folder, "beside"), `#!/bin/sh\necho "$*" > '${user.root}/arguments'\necho a-key\n`, 0o755);
  const { PATH } = user.env;
  Object.assign(user.env, { PATH: `${folder}:${PATH}`, AWS_PROFILE: "work" });
  const model = "bedrock/global.anthropic.claude-opus-5-5";
  await user.run("install", "--yes", "--model", model);
  onTestFinished(async () => void (await user.run("stop")));
  Object.assign(user.env, { PATH, AWS_PROFILE: undefined });
  expect((await user.ask(model)).headers["x-api-key"]).toBe("a-key");
  expect(user.ranWith()).toBe(`${folder}/aws configure export-credentials --profile work`);
});

test("a key replaces a sign-in that was written down", async () => {
  const user = await newUser();
  Object.assign(user.env, { AWS_PROFILE: "work", AWS_REGION: "eu-west-1" });
  await user.add("bedrock", "/openai/v1");
  await user.add("bedrock", "/openai/v1");
  expect(user.config()).toContain("key_command");
  await user.add("bedrock", "/openai/v1", "the-key");
  expect((await user.ask("bedrock/eu.anthropic.claude-opus-5-5")).headers["x-api-key"]).toBe("the-key");
});
