import { callTool, FAKE_KEY, faults } from "@dragoman/fixtures";
import { expect } from "vitest";
import { DONE } from "../testing/models";
import { testWithCodex } from "../testing/pairings";

// Codex's own retries are on, as they are for users.
const RETRYING = { streamRetries: 5 };

testWithCodex(
  "a lasting 502 costs four requests, and is said in one sentence",
  { ...RETRYING, wires: ["chat"] },
  async ({ codex, provider }) => {
    provider.play(() => faults.httpError(502, "Upstream is down."));
    expect((await codex.exec("Go.")).failure).toContain("fake-chat failed (Upstream is down.); try again later");
    expect(provider.requests).toHaveLength(4);
  },
);

testWithCodex(
  "a bad key costs one request, and is not shown",
  { ...RETRYING, wires: ["anthropic"] },
  async ({ codex, provider }) => {
    provider.play(() => faults.httpError(401, `${FAKE_KEY} was revoked.`));
    expect((await codex.exec("Go.")).failure).toContain("refused the API key ([hidden] was revoked.)");
    expect(provider.requests).toHaveLength(1);
  },
);

testWithCodex("an overflow is taken for one", { ...RETRYING, wires: ["gemini"] }, async ({ codex, provider }) => {
  provider.play([faults.httpError(413, "Too big.")]);
  expect((await codex.exec("Go.")).failure).toContain("ran out of room");
});

testWithCodex("a connection that drops after a call runs it once", RETRYING, async ({ codex, provider, turn }) => {
  const append = (view) => ({ text: "Adding.", ...callTool("exec_command", { cmd: "echo x >> log" })(view) });
  provider.play([(view) => faults.cutSocket(append(view)), append, DONE]);
  await turn();
  expect(codex.readFile("log")).toBe("x\n");
});
