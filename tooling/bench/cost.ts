import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  CODEX_VERSIONS,
  callTool,
  createCodex,
  fakeModel,
  type Reply,
  type RequestView,
  type Responder,
  startFakeProvider,
  type WireName,
} from "../../packages/fixtures/src";
import { TOKEN } from "../processes/built-proxy";
import { type Subject, start } from "./subjects";

export const COSTS = [
  "Requests",
  "Summaries",
  "First, kB",
  "Sent, kB",
  "Uncached, kB",
  "Floor, kB",
  "Uncached ÷ floor",
];

const FILES = 60;
const LINES_IN_FILE = 120;
const SEARCH_AFTER = 3;
const CONTEXT_WINDOW = 50_000;
const CHARACTERS_PER_TOKEN = 4;
const SUMMARY_PROMPT = "Sum up the thread for the benchmark.";
const ANSWER = "I have read them all.";

/** What a long thread of the real Codex pays for: the input that no prefix cache could hold. No clock is involved. */
export async function measureCost(subject: Subject, wire: WireName): Promise<string[]> {
  const views = await runThread(subject, wire);
  const requests = views.map(piecesOf);
  const [uncached, floor] = [uncachedSize(requests), sizeOf([...new Set(requests.flat())])];
  const kilobytes = [sizeOf(requests[0] ?? []), sizeOf(requests.flat()), uncached, floor].map((size) =>
    Math.round(size / 1000),
  );
  return [...[views.length, views.filter(isSummary).length, ...kilobytes].map(String), (uncached / floor).toFixed(2)];
}

async function runThread(subject: Subject, wire: WireName): Promise<RequestView[]> {
  const provider = await startFakeProvider(reader());
  const proxy = await start(subject, provider.baseUrl(wire), wire);
  const codex = createCodex({
    version: CODEX_VERSIONS[0],
    baseUrl: `${proxy.url}/v1`,
    token: TOKEN,
    models: [fakeModel(wire)],
    mode: "shell-search",
    mcp: true,
    catalog: { context_window: CONTEXT_WINDOW },
    config: { compact_prompt: SUMMARY_PROMPT, web_search: "disabled" },
  });
  try {
    for (let file = 1; file <= FILES; file++) writeFileSync(join(codex.workspace, `${file}.ts`), sourceOf(file));
    const { answer, failure, stderr } = await codex.exec("Read every file.");
    if (answer !== ANSWER) throw new Error(`${subject.name} did not finish the thread: ${failure ?? stderr}`);
    return provider.requests.map(({ view }) => view);
  } finally {
    await Promise.all([codex.close(), proxy.stop(), provider.close()]);
  }
}

function sourceOf(file: number): string {
  const lineAt = (line: number): string => `export const limit${file}of${line} = Math.max(${file}, ${line}) * 1024;\n`;
  return Array.from({ length: LINES_IN_FILE }, (_, line) => lineAt(line)).join("");
}

/** A model that reads one file at each step, and searches for a tool once. Its usage makes Codex compact. */
function reader(): Responder {
  const steps = Array.from({ length: FILES }, (_, at) => callTool("exec_command", { cmd: `cat ${at + 1}.ts` }));
  steps.splice(SEARCH_AFTER, 0, callTool("tool_search", { query: "weather" }));
  const replyTo = (view: RequestView): Reply =>
    isSummary(view) ? { text: summaryOf(FILES - steps.length) } : (steps.shift()?.(view) ?? { text: ANSWER });
  return (view) => ({ ...replyTo(view), usage: { input: Math.ceil(sizeOf(piecesOf(view)) / CHARACTERS_PER_TOKEN) } });
}

/** One line would be too short to count as a summary. */
function summaryOf(files: number): string {
  return Array.from({ length: files }, (_, at) => `I have read ${at + 1}.ts, which exports limits.`).join("\n");
}

function isSummary({ steps }: RequestView): boolean {
  return steps.at(-1)?.text.includes(SUMMARY_PROMPT) === true;
}

/** What the model reads, in the order in which a cache holds it: the tools, then the messages. */
function piecesOf({ tools, steps }: RequestView): string[] {
  return [...tools, ...steps].map((piece) => JSON.stringify(piece));
}

function sizeOf(pieces: readonly string[]): number {
  return pieces.reduce((size, piece) => size + Buffer.byteLength(piece), 0);
}

interface Prefixes extends Map<string, Prefixes> {}

/** A piece is cached if an earlier request had it after the very same pieces. */
function uncachedSize(requests: readonly string[][]): number {
  const cache: Prefixes = new Map();
  const missed: string[] = [];
  for (const pieces of requests) {
    let known = cache;
    for (const piece of pieces) {
      if (!known.has(piece)) missed.push(piece);
      const next: Prefixes = known.get(piece) ?? new Map();
      known.set(piece, next);
      known = next;
    }
  }
  return sizeOf(missed);
}
