import { readFileSync } from "node:fs";
import { join } from "node:path";
import { faults } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { CHAT, createMachine, write } from "../testing/machine";

const REPAIRED = {
  calls: [{ name: "exec", arguments: { command: "echo \u001b[2Jhi" } }],
  usage: { input: 1000, cached: 500, output: 7 },
};

test("a failure is summed up on exit, and can be reported and replayed afterwards", async () => {
  const machine = await createMachine();
  machine.provider.play([REPAIRED, ...Array(8).fill(faults.httpError(400, "messages[1]: no"))]);
  const { stderr } = await machine.exec("Tell nobody about marzipan.");
  expect(stderr).toContain(`dragoman: 2 requests, 1,000 tokens in (50% cached), 7 out, 1 repair. Served by ${CHAT}.\n`);
  const id = /1 request failed \(provider_refused_request\).*dragoman report (\w+)\n$/.exec(stderr)[1];
  const [origin, ticket] = (await machine.start(["inspect", id]).printed(/http:\S+/)).split(/\/#.*=/);
  const ask = async (path, token, method) =>
    (await fetch(`${origin}/api/${path}`, { method, headers: { authorization: `Bearer ${token}` } })).json();
  const shown = await ask(`traces/${id}`, (await ask("session", ticket, "POST")).session);
  expect(shown).toMatchObject({ trace: { outcome: "failed" }, content: { blamed: "messages[1]" } });

  expect((await machine.run("report", id)).stdout).toContain(`dragoman replay dragoman-report-${id}.json`);
  const file = join(machine.workspace, `dragoman-report-${id}.json`);
  const text = readFileSync(file, "utf8");
  expect(text).not.toMatch(new RegExp(`marzipan|${machine.root}`));
  write(file, `\uFEFF${text.replaceAll("\n", "\r\n")}`);
  expect(await machine.run("replay", file)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/attempt 2 \(plainer form\).*form: .*\[provider_refused_request\]/s),
  });
  write(file, JSON.stringify({ ...JSON.parse(text), expected: { outcome: "completed", items: [] } }));
  expect(await machine.run("replay", file)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("The file expects completed"),
  });

  expect((await machine.run("usage")).stdout).toMatch(new RegExp(`${CHAT} +2 +1 +1,000 +50% +7 +- +1`));
  expect(JSON.parse((await machine.run("usage", "--by", "agent", "--json")).stdout)).toMatchObject([
    { name: "main", requests: 2 },
  ]);
});

test("logs and inspect find the private proxy of a running Codex", async () => {
  const machine = await createMachine();
  const following = machine.start(["logs", "-f"]);
  machine.provider.play([REPAIRED, faults.holdOpen()]);
  machine.start(["codex", "exec", "--skip-git-repo-check", "Go."]).child.stdin.end();
  const shown = await following.printed(/completed.*1 repair\n.*\n.*\n/);
  expect(shown).toMatch(/50% cached.*read exec as exec_command.*-> exec_command/s);
  expect(shown).not.toContain("\u001b");
  const { id } = JSON.parse((await machine.run("logs", "--json")).stdout);
  expect((await machine.run("inspect", id)).stdout).toMatch(
    new RegExp(`http://127.0.0.1:\\d+/#/turns/${id}\\?ticket=`),
  );
});

test.each([
  [["logs"], /No proxy is running/],
  [["inspect", "0123456789"], /No running proxy has/],
  [["usage"], /Nothing was used/],
  [["report", "../../token"], /10 hexadecimal digits/],
  [["report", "0123456789"], /Nothing is kept/],
  [["replay", "missing.json"], /There is no file/],
  [["replay", "cut.json"], /not a whole file/],
  [["replay", "newer.json"], /newer Dragoman/],
  [["replay", "hollow.json"], /no valid "request"/],
])("%j says what is wrong", async (args, message) => {
  const machine = await createMachine();
  const head = '{"format":"dragoman-report","version":';
  for (const [name, rest] of Object.entries({ cut: "1", newer: "2}", hollow: "1}" }))
    write(join(machine.workspace, `${name}.json`), head + rest);
  const { stdout, stderr } = await machine.run(...args);
  expect(stdout + stderr).toMatch(message);
});
