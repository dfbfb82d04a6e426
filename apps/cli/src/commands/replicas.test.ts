import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import {
  CODEX_VERSIONS,
  callTool,
  createRedis,
  dragomanConfig,
  fakeModel,
  faults,
  freePort,
  hasRedis,
  inOrder,
  quietCodexConfig,
} from "@dragoman/fixtures";
import { parse } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { createMachine, write } from "../testing/machine";
import { FRONT_HOST, hasNginx, startNginx } from "../testing/nginx";
import { A_DOLLAR, workForEver } from "../testing/paid-work";

const MANUAL = readFileSync(new URL("../../../../docs/teams-and-security.md", import.meta.url), "utf8");

/** Two replicas with a home each behind nginx, and a Codex that is set up as the manual says. */
async function deploy(version, wire, { balance = "in turn", top = "", model = {} } = {}) {
  const machine = await createMachine(version);
  const config = join(machine.dragomanHome, "config.toml");
  const providers = dragomanConfig(machine.provider, { wires: [wire, "chat"], model });
  write(config, `allowed_hosts = ["${FRONT_HOST}"]\n${top}\n${providers}`);
  const tokenFile = join(machine.root, "token");
  write(tokenFile, (await machine.run("team", "add", "member")).stdout);
  const replicas = [];
  for (const name of ["first", "second"]) {
    machine.env.DRAGOMAN_HOME = join(machine.root, name);
    mkdirSync(machine.env.DRAGOMAN_HOME);
    copyFileSync(config, join(machine.env.DRAGOMAN_HOME, "config.toml"));
    const replica = machine.start(["serve", "--port", "0"]);
    replicas.push({ ...replica, name, address: await replica.printed(/127\.0\.0\.1:\d+/) });
  }
  const { address, certificate } = await startNginx(
    replicas.map((each) => each.address),
    balance,
  );
  const settings = /```toml\n(# Codex[^`]+)```/
    .exec(MANUAL)[1]
    .replaceAll("dragoman.example.com", address)
    .replace("/home/you/.dragoman-token", tokenFile);
  write(join(machine.home, "config.toml"), quietCodexConfig({ ...parse(settings), model: fakeModel(wire) }));
  return { ...machine, replicas, env: { ...machine.env, CODEX_CA_CERTIFICATE: certificate } };
}

test.skipIf(!hasNginx && !process.env.CI).each([
  [CODEX_VERSIONS[0], "anthropic"],
  [CODEX_VERSIONS[1], "gemini"],
])("a thread alternates between replicas and outlives one (Codex %s, %s)", async (version, wire) => {
  const { provider, replicas, env, workspace, root, readFile } = await deploy(version, wire);
  const step = (at) => (view) => ({
    reasoning: `Plan ${at}.`,
    sealed: true,
    ...callTool("exec_command", { cmd: `echo ${at} >> steps` })(view),
  });
  const halfWay = faults.holdOpen({ reasoning: "Caught half-way.", sealed: true, text: "So" });
  provider.play([step(1), step(2), step(3), step(4), halfWay, step(5), { text: "Finished." }]);

  const flags = ["--json", "--skip-git-repo-check", "-c", "model_reasoning_summary=auto"];
  const codex = spawn("codex", ["exec", ...flags, "Go."], { cwd: workspace, env, stdio: ["ignore", "pipe", "ignore"] });
  onTestFinished(() => void codex.kill());
  const exited = once(codex, "exit");
  let output = "";
  let killed: (typeof replicas)[number];
  for await (const line of createInterface(codex.stdout)) {
    output += line;
    // The provider is holding this reply open, so Codex sees its start only if nothing buffers the stream.
    if (killed || !line.includes("Caught half-way.")) continue;
    for (const replica of replicas) {
      await replica.printed(/member.*member/s);
      const token = readFileSync(join(root, replica.name, "token"), "utf8").trim();
      const status = await fetch(`http://${replica.address}/api/status`, {
        headers: { authorization: `Bearer ${token}` },
      });
      if ((await status.json()).openRequests > 0) killed = replica;
    }
    killed.child.kill("SIGKILL");
  }

  expect([(await exited)[0], provider.refusals, readFile("steps")]).toEqual([0, [], "1\n2\n3\n4\n5\n"]);
  expect(output).toContain("Finished.");
  expect(await killed.ended).toMatchObject({ signal: "SIGKILL" });
  const last = provider.requests.at(-1);
  expect(last.raw.match(/"(?:signature|thoughtSignature)":"(?!skip)/g).length).toBeGreaterThanOrEqual(5);
  expect(last.view.tools.map(({ name }) => name)).toContain("edit");
});

async function startStore() {
  const redis = await createRedis("--requirepass", "swordfish");
  onTestFinished(redis.stop);
  await redis.start();
  return { redis, top: `store_url = "redis://:swordfish@127.0.0.1:${redis.port}"` };
}

async function runCodex({ env, workspace }, prompt) {
  const codex = spawn("codex", ["exec", "--skip-git-repo-check", prompt], {
    cwd: workspace,
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  onTestFinished(() => void codex.kill());
  return (await Promise.all([text(codex.stderr), once(codex, "exit")]))[0];
}

const withStore = test.skipIf(!(hasNginx && hasRedis()) && !process.env.CI);

withStore.each([
  ["nginx keeps it with its thread", false],
  ["the store knows its thread", true],
])("a sub-agent is served if %s", async (_, hasStore) => {
  const { top = "" } = hasStore ? await startStore() : {};
  const deployed = await deploy(CODEX_VERSIONS[0], "anthropic", {
    balance: hasStore ? "agents apart" : "as shipped",
    top,
  });
  const { provider } = deployed;
  const parent = inOrder([
    callTool("tool_search", { query: "spawn agent wait" }),
    callTool("spawn_agent", { message: "Count the herons." }),
    (view) => callTool("wait_agent", { targets: [JSON.parse(view.results.at(-1).text).agent_id] })(view),
    { text: "Finished." },
  ]);
  provider.play((view, request) =>
    request.raw.includes("Delegate.") ? parent(view, request) : { text: "Nine herons." },
  );
  await runCodex(deployed, "Delegate.");
  expect(provider.requests.at(-1).raw).toContain("Nine herons.");
  if (hasStore) await deployed.replicas[1].printed(/subagent/);
});

withStore("a person's day holds across replicas, but for the requests under way", async () => {
  const [RUNS, LIMIT] = [4, 12];
  const top = `${(await startStore()).top}\nlimits = { per_day = ${LIMIT} }`;
  const deployed = await deploy(CODEX_VERSIONS[0], "anthropic", { top, model: A_DOLLAR });
  deployed.provider.play(workForEver());
  const errors = await Promise.all(Array.from({ length: RUNS }, () => runCodex(deployed, "Go.")));
  for (const error of errors) expect(error).toContain(`limits.per_day is ${LIMIT}`);
  expect(deployed.provider.requests.length).toBeGreaterThanOrEqual(LIMIT);
  expect(deployed.provider.requests.length).toBeLessThan(LIMIT + RUNS);
  for (const replica of deployed.replicas) await replica.printed(/member/);
});

withStore("doctor says whether the store answers, and never shows its password", async () => {
  const { redis, top } = await startStore();
  const { dragomanHome, run } = await createMachine();
  write(join(dragomanHome, "config.toml"), `discover = false\nport = ${await freePort()}\n${top}`);
  expect((await run("doctor")).stdout).toMatch(/✓ Store +127.0.0.1:\d+ answers/);
  await redis.stop();
  const { stdout, stderr } = await run("doctor");
  expect(stdout).toMatch(/✗ Store .*ECONNREFUSED/);
  expect(stdout + stderr).not.toContain("swordfish");
});
