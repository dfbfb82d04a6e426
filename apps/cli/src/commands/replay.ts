import { oneLine } from "@dragoman/core/internal";
import { readText, SetupError } from "@dragoman/proxy/home";
import { endsAlike, matchesExpectation, parseReport, type Replay, type Report, replay } from "@dragoman/proxy/reports";
import { describeAttempts } from "../observe/describe-attempts";
import type { JsonOption } from "../terminal/output";
import { printable, printJson } from "../terminal/output";

const RECORDED =
  "The file holds this failure as a record: its cause was on that machine, or in what redaction took out.";

export async function replayFile(path: string, { json }: JsonOption): Promise<void> {
  const text = readText(path);
  if (text === undefined) throw new SetupError(`There is no file ${path}. \`dragoman report ID\` writes one.`);
  const report = parseReport(text, path);
  const result = await replay(report);
  const { outcome, error, items, attempts, sent, events } = result;
  const matches = matchesExpectation(result, report);
  if (!matches) process.exitCode = 1;
  if (json) {
    const requests = sent.map(({ path, body }): unknown => ({ path, body: JSON.parse(body) }));
    const { original, recorded } = report;
    return printJson({
      ...result,
      matches,
      original,
      recorded,
      // A replay has no times of its own.
      attempts: attempts.map(({ atMs: _, ...attempt }) => attempt),
      sent: requests,
      events: events.map(({ event }) => event),
    });
  }
  const lines = [
    ...(report.omissions ?? []).map((omission) => `Missing  ${oneLine(omission, 200)}`),
    ...sent.map(({ profile, path, body }) => `Request  ${profile.wire} ${path}, ${body.length} characters`),
    ...describeAttempts(result, ({ kind, message }) => [`${kind}: ${oneLine(message, 200)}`]).map(
      (line) => `Trace    ${line}`,
    ),
    ...items.map((item) => `Item     ${item}`),
    `Result   ${error ? `failed: ${error}` : outcome}`,
    ...verdictOn(result, report),
  ];
  console.log(printable(lines.join("\n")));
}

function verdictOn(result: Replay, report: Report): string[] {
  const { expected, original, recorded } = report;
  const lines = recorded && recorded.code === result.code ? [RECORDED] : [];
  const realEnd = endsAlike(result, original) ? "" : `ended as ${original.code ?? original.outcome}.`;
  if (matchesExpectation(result, report))
    return [...lines, `That is what the file expects.${realEnd && ` The real turn ${realEnd}`}`];
  if (!endsAlike(result, expected) || result.items.join() !== expected.items.join()) {
    const items = expected.items.join(", ") || "none";
    lines.push(`The file expects ${expected.code ?? expected.outcome}, with the items: ${items}.`);
  }
  if (realEnd) lines.push(`This is not what happened: the real turn ${realEnd}`);
  return lines;
}
