import { join } from "node:path";
import { loadRegistry, withVariables } from "@dragoman/proxy";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { codexEnvironment } from "../codex/environment";
import { scratchFolder, write } from "../testing/machine";
import { hideSecrets } from "./hide-secrets";
import { listSecrets } from "./secrets";

const CONFIG = `discover = false
[providers.work]
base_url = "http://127.0.0.1:1/v1"
env_key = "WORK_KEY"
env_http_headers = { X-Team = "WORK_TEAM" }
`;

function pretend(platform) {
  const spy = vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  onTestFinished(() => spy.mockRestore());
}

async function emptiedNames(variables, settings = "") {
  const home = scratchFolder();
  write(join(home, "config.toml"), settings + CONFIG);
  const env = withVariables(variables, { DRAGOMAN_HOME: home, CODEX_HOME: home, HOME: home });
  const secrets = listSecrets(await loadRegistry({ env }));
  const overrides = await hideSecrets({ env, secrets, loginShells: "off" });
  return Object.keys(overrides).flatMap((key) => (overrides[key] === "" ? key.split(".").at(-1) : []));
}

describe("on Windows", () => {
  test("a copy is read in any case, and a change replaces the variable under its own spelling", () => {
    pretend("win32");
    const env = withVariables({ Path: "a", Temp: "b", gone: "c" }, { TEMP: "d", GONE: undefined });
    expect([env.PATH, env.temp, "path" in env, "gone" in env]).toEqual(["a", "d", true, false]);
    expect(Object.entries(env).join(" ")).toBe("Path,a Temp,d");
  });

  test("Codex gets one No_Proxy with the user's hosts, and no token", () => {
    pretend("win32");
    const env = codexEnvironment(withVariables({ No_Proxy: ".corp.example", dragoman_token: "secret" }));
    expect(Object.entries(env)).toEqual([["No_Proxy", ".corp.example,127.0.0.1"]]);
  });

  test("keys and header variables are emptied as they are spelt", async () => {
    pretend("win32");
    const names = await emptiedNames({ work_key: "short", Work_Team: "blue", dragoman_token: "secret" });
    expect(names).toEqual(expect.arrayContaining(["work_key", "Work_Team", "dragoman_token"]));
  });

  test("shell_keeps names a variable in any case", async () => {
    pretend("win32");
    const variables = { work_key: "a-key-that-is-long-enough-1", work_team: "blue" };
    expect(await emptiedNames(variables, 'shell_keeps = ["Work_Key"]\n')).toEqual(["WORK_TEAM", "work_team"]);
  });
});

test("elsewhere, another case is another variable", async () => {
  pretend("linux");
  expect(withVariables({ Path: "a" }, { PATH: "b" })).toEqual({ Path: "a", PATH: "b" });
  expect(await emptiedNames({ WORK_KEY: "short", work_key: "other" })).toEqual(["WORK_KEY"]);
});
