// These functions run inside Codex, as the text of a script. So each uses nothing but its arguments and the language.
// They reach files only through Codex's tools, which keeps its diff, approvals, hooks and sandbox.

export interface CommandResult {
  output: string;
  exit_code?: number;
  original_token_count?: number;
}

/** What a script can call. */
export interface ScriptTools {
  exec_command(options: { cmd: string } & Record<string, unknown>): Promise<CommandResult>;
  apply_patch(patch: string): Promise<unknown>;
}

/** What a script needs to know of the Codex that runs it. */
export interface CodexFacts {
  /** Its patches leave CRLF and a blank last line as they are. */
  keepsLineEnds: boolean;
  /** How much output it passes on whole. */
  outputBytes: number;
}

export interface Shell {
  run(command: string): Promise<CommandResult>;
  quote(word: string): string;
  /** The path as both a command and a patch take it. */
  resolve(path: string): Promise<string>;
}

export function openShell(tools: ScriptTools): Shell {
  // The user's own shell may quote in another way, or print something as it starts.
  const run: Shell["run"] = (cmd) => tools.exec_command({ cmd, shell: "/bin/sh", login: false, yield_time_ms: 30000 });
  return {
    run,
    quote: (word) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`),
    // A warning may come before the folder.
    resolve: async (path) =>
      path.startsWith("~/")
        ? (await run("echo ~")).output.trim().replace(/^.*\n/s, "") + path.slice(1)
        : path.replace(/^-/, "./-"),
  };
}

export interface OpenFile {
  /** With LF for each line end, and no byte order mark. Nothing if there is no such file. */
  text: string | undefined;
  /** Makes that the file's text, or throws. Gives a sentence if the result is not quite that. */
  save(text: string): Promise<string>;
}

/** Opens a file that can be changed faithfully, and throws for any other. */
export async function openFile(
  given: string,
  tools: ScriptTools,
  shell: Shell,
  facts: CodexFacts,
  findHunks: typeof hunksFor,
): Promise<OpenFile> {
  const path = await shell.resolve(given);
  const read = (): Promise<CommandResult> => shell.run(`cat ${shell.quote(path)}`);
  // The user may refuse a command, which does not undo a change that is made.
  const readAgain = async (): Promise<string | undefined> => (await read().catch(() => undefined))?.output;
  const refuse = (why: string): never => {
    throw new Error(`${given} ${why}. Change it with a shell command that keeps that.`);
  };
  const { output, exit_code, original_token_count = 0 } = await read();
  const exists = exit_code === 0;
  if (!exists && (await shell.run(`test -e ${shell.quote(path)}`)).exit_code !== 1)
    throw new Error(output.trim() || `${given} cannot be read.`);
  // Codex tidies such a path, and would then replace a file that was not read.
  if (!exists && /\/\.{0,2}$|[^./]\/+(?:\.\/)*\.\.\//.test(path))
    throw new Error(`${given} is not a plain path of a file. Give one with no ".." inside it and no "/" at its end.`);
  const old = exists ? output : "";
  // Codex cuts a command's output at 1 MiB, with no sign.
  if (original_token_count > 250000) throw new Error(`${given} is over 1 MB. Change it with a shell command.`);
  if (old.includes("\0")) refuse("is binary, or in another encoding than UTF-8");
  if (/\r(?!\n)/.test(old)) refuse("has carriage returns that end no line");
  if (old.includes("\r") && !facts.keepsLineEnds) refuse("has CRLF line ends, which this version of Codex would spoil");
  const mark = old.startsWith("\ufeff") ? "\ufeff" : "";
  const before = old.replaceAll("\r\n", "\n");
  const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

  function patchFor(text: string): string[] {
    const lines = linesOf(text);
    if (!exists) return [`*** Add File: ${path}`, ...lines.map((line) => `+${line}`)];
    // Older versions drop one blank last line.
    if (!facts.keepsLineEnds && lines.at(-1) === "") lines.push("");
    const { patch, touched } = findHunks(linesOf(before), lines);
    // Each new line gets the line end of the file's first.
    const ends = old.match(/\r?\n/g) ?? [];
    if (touched.some((at) => (ends[at] ?? ends[0]) !== ends[0])) refuse("mixes LF and CRLF line ends");
    return [`*** Update File: ${path}`, ...patch];
  }

  // A patch ends every file with a line end.
  async function cutSurplus(text: string): Promise<string> {
    const now = await readAgain();
    if (now === undefined) return " It may have gained a line end at its end.";
    const plain = now.replaceAll("\r\n", "\n");
    if (plain === text) return "";
    if (plain !== `${text}\n`) return " The file is not quite as you asked, so read it again.";
    // The output may hold a warning besides the file, so its length is not the file's.
    const size = `$(($(wc -c <${shell.quote(path)}) - ${now.endsWith("\r\n") ? 2 : 1}))`;
    const cut = await shell
      .run(`dd if=/dev/null of=${shell.quote(path)} bs=1 seek=${size} 2>/dev/null`)
      .catch(() => undefined);
    return cut?.exit_code === 0 ? "" : " It gained a line end at its end.";
  }

  async function save(body: string): Promise<string> {
    const text = mark + (mark ? body.replace(/^\ufeff/, "") : body);
    const patch = ["*** Begin Patch", ...patchFor(text), "*** End Patch"].join("\n");
    try {
      await tools.apply_patch(patch);
    } catch (error) {
      const said = String(error)
        .replace(/^Exit code:.*?\nOutput:\n/s, "")
        .replace(/(?<![\w./-])(?:apply_)?patch(?![\w/-]|\.\w)/g, "change");
      // This error quotes the file, whose words say nothing of the cause.
      if (said.includes("Failed to find expected lines"))
        throw new Error(`${given} no longer has the text that was checked. Read it again.`);
      if (/valid utf-8/i.test(said)) refuse("is in another encoding than UTF-8");
      // A hook can object after the change has been made.
      const isChanged = /\bhook\b/i.test(said) && ((await readAgain()) ?? output) !== output;
      if (isChanged) return `${await cutSurplus(text)} Then: ${said}`;
      throw new Error(said);
    }
    const isSure = text === "" || (text.endsWith("\n") && (facts.keepsLineEnds || !/(?:^|\n)\n$/.test(text)));
    return isSure ? "" : cutSurplus(text);
  }

  return { text: exists ? before.slice(mark.length) : undefined, save };
}

/**
 * The hunks that turn `old` into `lines`, and the places of the lines that they remove or add to. Codex puts each hunk at
 * the first place after the one before where its lines match, so each gets as many lines above it as rule out an earlier place.
 */
export function hunksFor(old: readonly string[], lines: readonly string[]): { patch: string[]; touched: number[] } {
  const context = 3;
  let [oldEnd, newEnd] = [old.length, lines.length];
  let start = 0;
  while (start < oldEnd && start < newEnd && old[start] === lines[start]) start++;
  while (oldEnd > start && newEnd > start && old[oldEnd - 1] === lines[newEnd - 1])
    [oldEnd, newEnd] = [oldEnd - 1, newEnd - 1];
  // Two changes are apart if both have room for their context between them.
  const runAt = (list: readonly string[], at: number): string => list.slice(at, at + 2 * context).join("\n");
  const places = new Map<string, number[]>();
  for (let at = start; at + 2 * context <= oldEnd; at++) {
    const known = places.get(runAt(old, at)) ?? [];
    known.push(at);
    places.set(runAt(old, at), known);
  }
  const patch: string[] = [];
  const touched: number[] = [];
  let searchedFrom = 0;
  let [from, to] = [start, start];
  // Even if only the end of the last line changes, a patch needs a hunk.
  do {
    let [nextFrom, nextTo] = [oldEnd, to];
    for (; nextTo < newEnd; nextTo++) {
      const place =
        nextTo + 2 * context <= newEnd ? places.get(runAt(lines, nextTo))?.find((at) => at >= from) : undefined;
      if (place === undefined) continue;
      nextFrom = place;
      break;
    }
    const bottom = Math.min(old.length, nextFrom + context);
    const matchesEarlier = (top: number): boolean => {
      for (let at = searchedFrom; at < top; at++) {
        let same = 0;
        while (top + same < bottom && old[at + same] === old[top + same]) same++;
        if (top + same === bottom) return true;
      }
      return false;
    };
    let top = Math.max(searchedFrom, from - context);
    while (matchesEarlier(top)) top = Math.max(searchedFrom, from - 2 * (from - top));
    patch.push("@@");
    for (let at = top; at < nextFrom; at++) patch.push((at < from ? " " : "-") + old[at]);
    for (let at = to; at < nextTo; at++) patch.push(`+${lines[at]}`);
    for (let at = nextFrom; at < bottom; at++) patch.push(` ${old[at]}`);
    for (let at = Math.min(from, nextFrom - 1); at < nextFrom; at++) touched.push(at);
    [searchedFrom, from, to] = [bottom, nextFrom, nextTo];
    while (from < oldEnd && to < newEnd && old[from] === lines[to]) [from, to] = [from + 1, to + 1];
  } while (from < oldEnd || to < newEnd);
  return { patch, touched };
}
