import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, callTool, quietCodexConfig } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { CHAT, createMachine, RESPONSES, write } from "../testing/machine";

/** Codex reads a project's config only if it trusts it, and may itself record new trust in config.toml. */
function trustedProject({ workspace }) {
  execFileSync("git", ["init", "--quiet"], { cwd: workspace });
  return { [workspace]: { trust_level: "trusted" } };
}

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("works on the default model, and the user's config stays as it was", async () => {
    const machine = await createMachine(version);
    // Under --strict-config, Codex 0.144 refuses a feature that it lacks.
    const features = { daemon_auto_start: undefined };
    const config = `# mine\n${quietCodexConfig({ model: "gpt-5.5", features, projects: trustedProject(machine) })}`;
    write(join(machine.home, "config.toml"), config);
    machine.provider.play([callTool("write", { file_path: "note.txt", content: "hi\n" }), { text: "Done." }]);

    expect(await machine.exec("--strict-config", "Go.")).toMatchObject({ code: 0, stdout: "Done.\n" });
    expect(machine.asked()).toEqual([CHAT, CHAT]);
    expect(machine.readFile("note.txt")).toBe("hi\n");
    expect(readFileSync(join(machine.home, "config.toml"), "utf8")).toBe(config);
  });

  test.each([["-mfake-chat/unlisted"], ["-c", "model='fake-chat/unlisted'"]])(
    "an unlisted model named by %s gets a catalog entry, for that launch only",
    async (...flags) => {
      const machine = await createMachine(version);
      const run = await machine.exec(...flags, "Go.");
      await machine.exec("Go.");
      expect(run.stderr).not.toMatch(/metadata/i);
      expect(machine.asked()).toEqual(["fake-chat/unlisted", CHAT]);
      expect(machine.provider.requests[0]?.view.tools.map(({ name }) => name)).toContain("edit");
    },
  );

  test("starts on the model that /model saved", async () => {
    const machine = await createMachine(version);
    write(join(machine.home, "dragoman.config.toml"), 'model = "fake-responses/unlisted"\n');
    expect((await machine.exec("Go.")).stderr).not.toMatch(/metadata/i);
    expect(machine.asked()).toEqual(["fake-responses/unlisted"]);
  });

  test("resumes a thread, with the user's -c at every level", async () => {
    const machine = await createMachine(version);
    await machine.exec("First.");
    const resume = ["resume", "--last", "--skip-git-repo-check", "-c", "developer_instructions=x", "--", "-m Second."];
    await machine.run("codex", "-c", `model=${RESPONSES}`, "exec", ...resume);
    expect(machine.asked()).toEqual([CHAT, RESPONSES]);
    expect(machine.provider.requests[1]?.raw).toMatch(/First\..*-m Second\./);
  });

  test.each([
    ["gpt-5.5", CHAT],
    [RESPONSES, RESPONSES],
  ])("the user's own profile applies; with the model %s", async (model, asked) => {
    const machine = await createMachine(version);
    const profile = `model = "${model}"\nmodel_provider = "absent"\ndeveloper_instructions = "From my profile."\n`;
    write(join(machine.home, "mine.config.toml"), profile);
    await machine.exec("-p", "mine", "Go.");
    expect(machine.asked()).toEqual([asked]);
    expect(machine.provider.requests[0]?.raw).toContain("From my profile.");
    expect(readFileSync(join(machine.home, "mine.config.toml"), "utf8")).toBe(profile);
  });

  test("OpenAI's names in the project's config and in review_model give way", async () => {
    const machine = await createMachine(version);
    const projects = trustedProject(machine);
    write(join(machine.home, "config.toml"), quietCodexConfig({ review_model: "gpt-5.5", projects }));
    write(join(machine.workspace, ".codex/config.toml"), 'model = "gpt-5.5"\n');
    await machine.exec("Go.");
    await machine.run("codex", "review", "Look.");
    expect(machine.asked()).toEqual([CHAT, CHAT]);
  });

  test("wins over a provider table of the same name in config.toml", async () => {
    const machine = await createMachine(version);
    const auth = { command: "false", args: ["token"], refresh_interval_ms: 1000 };
    const dragoman = { name: "Installed", base_url: machine.provider.baseUrl("native"), auth };
    write(join(machine.home, "config.toml"), quietCodexConfig({ model_providers: { dragoman } }));
    await machine.exec("Go.");
    expect(machine.asked()).toEqual([CHAT]);
  });

  test("app-server, which refuses a profile, lists and starts on our models", async () => {
    const machine = await createMachine(version);
    const server = machine.start(["codex", "app-server"]);
    const ask = async (id: number, method: string, params: object) => {
      server.child.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
      return JSON.parse(await server.printed(new RegExp(`^\\{"id":${id},.*\\n`, "m"))).result;
    };
    await ask(1, "initialize", { clientInfo: { name: "test", version: "1" } });
    expect((await ask(2, "model/list", {})).data.map(({ model }) => model)).toEqual([CHAT, RESPONSES]);
    expect(await ask(3, "thread/start", {})).toMatchObject({ model: CHAT, modelProvider: "dragoman" });
    server.child.stdin.end();
    expect((await server.ended).code).toBe(0);
  });

  test("a command that asks no model needs no provider, and leaves no profile", async () => {
    const machine = await createMachine(version);
    write(join(machine.dragomanHome, "config.toml"), "discover = false\n");
    expect((await machine.run("codex", "--version")).stdout).toContain(version);
    expect((await machine.run("codex", "--help")).stdout).toContain("Codex CLI");
    expect(await machine.run("codex", "features", "list")).toMatchObject({ code: 0 });
    expect(existsSync(join(machine.home, "dragoman.config.toml"))).toBe(false);
  });

  test("two first launches at once keep their own proxies and models", async () => {
    const machine = await createMachine(version);
    const waiting: (() => void)[] = [];
    machine.provider.play(async (_, { body }) => {
      await new Promise<void>((resolve) => waiting.push(resolve) === 2 && waiting.map((release) => release()));
      return { text: String(body.model) };
    });
    const runs = await Promise.all(["one", "two"].map((name) => machine.exec("-m", `fake-chat/${name}`, "Go.")));
    expect(runs.map(({ stdout }) => stdout)).toEqual(["one\n", "two\n"]);
  });

  test("Codex reaches the proxy directly, and the user's NO_PROXY still holds", async () => {
    const machine = await createMachine(version);
    // Anything sent by way of this address is refused and recorded.
    const httpProxy = new URL(machine.provider.baseUrl("chat")).origin;
    Object.assign(machine.env, { HTTP_PROXY: httpProxy, no_proxy: "intranet.test" });
    machine.provider.play([callTool("exec_command", { cmd: 'echo "[$NO_PROXY]"' }), { text: "Done." }]);
    await machine.exec("Go.");
    expect(machine.provider.refusals).toEqual([]);
    expect(machine.provider.requests[1]?.view.results[0]?.text).toContain("[intranet.test,127.0.0.1]");
  });
});

describe("stops before Codex starts", () => {
  async function refusal(prepare: (machine) => unknown, ...args: string[]) {
    const machine = await createMachine();
    machine.replaceCodex("echo started");
    prepare(machine);
    const run = await machine.exec(...args);
    expect(run).toMatchObject({ code: 1, stdout: "" });
    expect(run.stderr).not.toMatch(/^\s+at /m);
    return run.stderr;
  }
  const asItIs = () => {};

  test.each([["-m", "nobody/x"], ["--config=model=gpt-5.5"]])("for a model that is unknown: %s", async (...flags) => {
    expect(await refusal(asItIs, ...flags)).toContain("fake-chat");
  });

  test("for a missing key", async () => {
    expect(await refusal(({ env }) => delete env.FAKE_PROVIDER_KEY)).toContain("FAKE_PROVIDER_KEY");
  });

  test("for a saved model whose provider has gone, and says where it is saved", async () => {
    const save = ({ home }) => write(join(home, "dragoman.config.toml"), 'model = "gone/x"\n');
    expect(await refusal(save)).toMatch(/fake-chat.*dragoman\.config\.toml/s);
  });

  test("with no provider, and says what to do", async () => {
    const empty = ({ dragomanHome }) => write(join(dragomanHome, "config.toml"), "discover = false\n");
    expect(await refusal(empty)).toContain("dragoman add");
  });

  test("for a misspelt key in the config", async () => {
    const misspell = ({ dragomanHome }) => appendFileSync(join(dragomanHome, "config.toml"), "imagse = true\n");
    expect(await refusal(misspell)).toContain("imagse");
  });

  test.each([["--oss"], ["-c", "model_provider=openai"]])(
    "for %s, which would go around the proxy",
    async (...flags) => {
      expect(await refusal(asItIs, ...flags)).toContain("-m PROVIDER/MODEL");
    },
  );

  test("without letting a name drive the terminal", async () => {
    expect(await refusal(asItIs, "-m", "\x1b[2Jx/y")).not.toContain("\x1b");
  });
});
