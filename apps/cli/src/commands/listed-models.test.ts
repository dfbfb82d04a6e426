import { once } from "node:events";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { CODEX_VERSIONS, callTool, freePort } from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
import { createMachine, write } from "../testing/machine";

const NO_LOCAL_SERVERS = ["ollama", "lmstudio", "vllm", "llamacpp"].map((id) => `[providers.${id}]\nenabled = false`);
const MODELS = [
  { id: "large-coder", context_length: 200_000 },
  { id: "tiny", context_length: 4096 },
  { id: "unsized" },
  { id: "untagged:latest" },
];

async function serve(answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A user whose one provider lists those models, and answers each request with this error. */
async function userWith(settings, status = 400, message = "messages is required") {
  const url = await serve(({ method }, response) => {
    const isList = method === "GET";
    response.writeHead(isList ? 200 : status).end(JSON.stringify(isList ? { data: MODELS } : { error: { message } }));
  });
  const machine = await createMachine();
  const provider = `[providers.acme]\nwire = "chat"\nbase_url = "${url}/v1"\nfallback = "acme/lagre-coder"\n`;
  const config = [`models_dev_url = "${url}"`, `port = ${await freePort()}`, settings, provider, ...NO_LOCAL_SERVERS];
  write(join(machine.dragomanHome, "config.toml"), config.join("\n"));
  function add(key) {
    const { child, ended } = machine.start(["add", "acme"]);
    child.stdin.end(key);
    return ended;
  }
  return { ...machine, add };
}

test("doctor finds a misspelt model wherever it is named", async () => {
  const { run, home } = await userWith(`
    favourites = ["acme/large-coder", "acme/large-coder:fast", "acme/nothing-like-it"]
    routes.either.models = ["acme/large-coder", "acme/unsizde"]
    roles.title = "acme/large-codr"`);
  write(join(home, "agents", "a.toml"), 'model = "acme/larg-coder"');
  write(join(home, "agents", "b.toml"), 'model = "eihter"');
  write(join(home, "agents", "c.toml"), 'model = "acne/large-coder"');
  const findings = JSON.parse((await run("doctor", "--json")).stdout);
  const faults = findings.filter(({ area, status }) => area === "Model" && status !== "ok");
  expect(faults.map(({ message, fix }) => `${message} ${fix}`)).toEqual(
    [
      /c\.toml names acne/,
      /favourites names acme\/nothing-like-it.*dragoman models/,
      /routes\.either names acme\/unsizde.*"acme\/unsized"/,
      /roles\.title names .*"acme\/large-coder"/,
      /providers\.acme\.fallback names .*"acme\/large-coder"/,
      /a\.toml names .*"acme\/large-coder"/,
      /b\.toml names eihter.*"either"/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("doctor passes names that work, and only warns of a favourite whose server is off", async () => {
  const { run } = await userWith(`
    favourites = ["acme/untagged", "ollama/qwen3"]
    subagents_may_use = ["acme"]
    routes.acme2.models = ["acme/large-coder"]`);
  const findings = JSON.parse((await run("doctor", "--json")).stdout);
  expect(findings.filter(({ area, status }) => area === "Model" && status !== "ok")).toMatchObject([
    { status: "warning", message: expect.stringContaining("ollama/qwen3") },
    { status: "warning", message: expect.stringContaining("providers.acme.fallback") },
  ]);
});

test.each([
  ["", false],
  ['favourites = ["acme/tiny"]', true],
  ['favourites = ["Acme/tiny"]', true],
])("models marks a guess, and with %j warns of a small context: %s", async (settings, warns) => {
  const { stdout, stderr } = await (await userWith(settings)).run("models");
  expect(stdout).toMatch(/acme\/tiny +4k +no.*\nacme\/unsized +128k \(a guess\)/);
  expect(stderr.includes("acme/tiny has a context")).toBe(warns);
});

test("add says when it has replaced a key", async () => {
  const { add } = await userWith("");
  const said = [];
  for (const key of ["first-key", "first-key", "second-key"]) said.push((await add(key)).stdout.includes("replaced"));
  expect(said).toEqual([false, false, true]);
});

test("add and doctor do not blame the key for a region", async () => {
  const { add, run } = await userWith("", 403, "Country, region, or territory not supported");
  const denial = expect.stringMatching(/denied access \(Country.*account and region/s);
  expect(await add("good-key")).toMatchObject({ code: 1, stderr: denial });
  expect(await run("doctor")).toMatchObject({ code: 1, stdout: denial });
});

test.each(CODEX_VERSIONS)(
  "on Codex %s, a model outside the picker serves -m, resume and a sub-agent",
  async (version) => {
    const { dragomanHome, provider, exec, asked } = await createMachine(version);
    const data = ["coder", "first-live", "second-live"].map((id) => ({ id }));
    const url = await serve((incoming, response) => {
      if (incoming.method === "GET") return response.end(JSON.stringify({ data }));
      const { method, headers } = incoming;
      const relay = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      incoming.pipe(request(`${provider.baseUrl("chat")}/chat/completions`, { method, headers }, relay));
    });
    const table = `[providers.acme]\nwire = "chat"\nbase_url = "${url}/v1"\nenv_key = "FAKE_PROVIDER_KEY"`;
    write(join(dragomanHome, "config.toml"), [`models_dev_url = "${url}"`, table, ...NO_LOCAL_SERVERS].join("\n"));
    await exec("-m", "acme/first-live", "Go.");
    const steps = [
      callTool("tool_search", { query: "spawn agent wait" }),
      callTool("spawn_agent", { message: "Count.", model: "acme/second-live" }),
      (view) => callTool("wait_agent", { targets: [JSON.parse(view.results[1].text).agent_id] })(view),
    ];
    provider.play(
      (view, { body }) => (body.model === "first-live" && steps[view.results.length]?.(view)) || { text: "Done." },
    );
    expect(await exec("resume", "--last", "Hand it on.")).toMatchObject({ code: 0 });
    expect([...new Set(asked())]).toEqual(["fake-chat/first-live", "fake-chat/second-live"]);
  },
);
