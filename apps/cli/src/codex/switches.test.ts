import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, callTool, dragomanConfig, fakeModel, quietCodexConfig } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { createDesktop, startStranger } from "../install/testing/desktop";
import { CHAT, write } from "../testing/machine";

const DONE = { text: "Done." };
const HIT = { title: "Census", url: "https://birds.example/census", content: "Nine herons." };

/** A machine with a search engine and a picture model. */
async function withServices(version, provider = {}) {
  const desktop = await createDesktop(version);
  const engine = await startStranger(0, () => JSON.stringify({ results: [HIT] }));
  const providers = dragomanConfig(desktop.provider, { wires: ["chat", "native"], provider });
  const search = `[search]\nengine = "searxng"\nbase_url = "http://127.0.0.1:${engine.port}"`;
  write(desktop.ourConfig, `port = ${desktop.port}\n${providers}\n${search}\n[roles]\nimage = "fake-chat/brush"\n`);
  return desktop;
}

const toolsOf = ({ provider }) => provider.requests.at(-1).view.tools.map(({ name }) => name.replace(/^.*__/, ""));

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  describe.each(["codex", "install"])("under dragoman %s", (command) => {
    async function exec(desktop, ...args) {
      if (command === "codex") return desktop.exec(...args);
      await desktop.install();
      return desktop.codex(...args);
    }

    test.each(["shell", "code"])("a model in %s mode has every tool, and Codex does not warn", async (tool_mode) => {
      const desktop = await withServices(version, { tool_mode });
      write(join(desktop.home, "skills/birds/SKILL.md"), "---\nname: birds\ndescription: Counts egrets.\n---\nCount.");
      const goal = { calls: [{ name: "get_goal", arguments: {} }] };
      desktop.provider.play([callTool("web_search", { query: "herons" }), goal, DONE]);
      const { stdout } = await exec(desktop, "--json", "Go. You may use request_user_input.");
      expect(stdout).toContain('"type":"web_search"');
      expect(stdout).not.toContain('"type":"error"');
      expect(toolsOf(desktop)).toEqual(expect.arrayContaining(["web_fetch", "imagegen", "request_user_input"]));
      const { raw, view, body } = desktop.provider.requests.at(-1);
      expect(raw).toContain("Counts egrets.");
      expect(view.results.map(({ text }) => text)).toEqual([
        expect.stringContaining("Nine herons."),
        expect.stringContaining('"goal"'),
      ]);
      const [past] = body.messages.flatMap((message) => message.tool_calls ?? []);
      expect(past.function).toEqual({ name: "web_search", arguments: '{"query":"herons"}' });
    });

    test("the user's own settings and warnings stay", async () => {
      const desktop = await withServices(version);
      const features = { standalone_web_search: false, code_mode: true };
      const original = quietCodexConfig({ features });
      write(desktop.config, original);
      desktop.provider.play([DONE]);
      const { stderr } = await exec(desktop, "Go. You may use request_user_input.");
      expect(stderr).toContain("features enabled: code_mode.");
      expect(toolsOf(desktop)).not.toContain("web_search");
      expect(toolsOf(desktop)).toContain("request_user_input");
      if (command === "install") await desktop.install();
      await desktop.run("uninstall", "--yes");
      expect(
        desktop
          .readConfig()
          .split(/\n\[(?:model_providers|projects)/)[0]
          .trim(),
      ).toBe(original.trim());
    });
  });

  test("OpenAI's model keeps web.run, and has no image tool without a back end", async () => {
    const desktop = await createDesktop(version);
    write(desktop.ourConfig, dragomanConfig(desktop.provider, { wires: ["native"], provider: { tool_mode: "code" } }));
    desktop.provider.play([DONE]);
    // The usual quiet config has a key that 0.144 does not know.
    write(desktop.config, desktop.readConfig().replace("daemon_auto_start = false", ""));
    const { stderr } = await desktop.exec("--strict-config", "-m", fakeModel("native"), "Go.");
    const names = desktop.provider.requests[0]?.body.tools.map(({ name }) => name);
    expect(names, stderr).toContain("web");
    expect(names).not.toContain("image_gen");
  });

  test("in a sandbox, pages are offered only with live search", async () => {
    const desktop = await withServices(version);
    desktop.provider.play([DONE, DONE]);
    await desktop.exec("-s", "read-only", "Go.");
    expect(toolsOf(desktop).filter((name) => name.startsWith("web_"))).toEqual(["web_search"]);
    await desktop.exec("-s", "read-only", "-c", "web_search=live", "Go.");
    expect(toolsOf(desktop)).toContain("web_fetch");
  });
});

test("install extends the user's list of direct tools, and uninstall gives it back", async () => {
  const desktop = await createDesktop();
  const original = quietCodexConfig({ features: { code_mode: { direct_only_tool_namespaces: ["mcp__mine"] } } });
  write(desktop.config, original);
  await desktop.install();
  await desktop.install();
  expect(desktop.readConfig()).toMatch(/"mcp__mine", "message_user", "goals"/);
  await desktop.run("uninstall", "--yes");
  expect(readFileSync(desktop.config, "utf8")).not.toMatch(/goals|standalone|suppress/);
  expect(desktop.readConfig()).toContain('"mcp__mine"');
});

test("--search says how to get a search, and the SDK's command line works", async () => {
  const desktop = await createDesktop();
  desktop.provider.play([DONE, DONE]);
  const { stderr } = await desktop.run("codex", "--search", "exec", "--skip-git-repo-check", "Go.");
  expect(stderr).toContain(`${CHAT} has no web search`);
  const { stdout } = await desktop.run("exec", "--experimental-json", "--skip-git-repo-check", "Go.");
  expect(stdout).toContain("turn.completed");
});
