import { expect, test } from "vitest";
import { readFolders, readTurnMetadata } from "./turn-metadata";

const stating = (fields) => ({ "x-codex-turn-metadata": JSON.stringify(fields) });

test("a nested sub-agent names the user's thread and turn, in the header or in the body", () => {
  const stated = stating({ session_id: "root", parent_thread_id: "child", turn_id: "own", root_turn_id: "users" });
  const expected = { rootThreadId: "root", parentThreadId: "child", userTurnId: "users" };
  expect([readTurnMetadata(stated), readTurnMetadata({}, { client_metadata: stated })]).toMatchObject([
    expected,
    expected,
  ]);
});

test("without a root turn, only the user's own thread knows the user's turn", () => {
  const turns = [{}, { parent_thread_id: "root" }].map((more) =>
    readTurnMetadata(stating({ turn_id: "own", ...more })),
  );
  expect(turns.map(({ userTurnId }) => userTurnId)).toEqual(["own", ""]);
});

test("a script that drives Codex through the SDK is exec", () => {
  const userAgent = "codex_sdk_ts/0.177.4 (Debian 12.0.0; x86_64) xterm (codex_exec; 0.177.4)";
  expect(readTurnMetadata({ "user-agent": userAgent, originator: "codex_sdk_ts" }).client).toBe("codex_exec");
});

test("folders come from Codex's own context, and not from a model", () => {
  const said = (role, cwd) => ({ role, content: [{ text: `<environment_context><cwd>${cwd}</cwd>` }] });
  expect(readFolders([said("user", "/a"), said("user", "/b &amp; c"), said("assistant", "/d")])).toEqual([
    "/a",
    "/b & c",
  ]);
});
