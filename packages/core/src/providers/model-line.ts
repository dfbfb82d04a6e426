/** One digit, with a minor number after `.`, `-` or `p`. A date, a size such as `8b`, or `56` for 5.6 is none. */
const VERSION = /(?<![\d.])(\d)(?:[.p-](\d{1,2}))?(?![\da-z]|\.\d)/;
/** Grok 4.20 came before 4.3, so it counts as 4.2. */
const OUT_OF_ORDER = /(?<=grok-4[.-]2)0/;

interface Release {
  /** The id less its version. Any other word in it, such as `mini`, `preview` or a date, makes another line. */
  line: string;
  /** Higher is newer. */
  version: number;
}

function readRelease(model: string): Release | undefined {
  const id = model.toLowerCase().replace(OUT_OF_ORDER, "");
  const [found, major, minor = 0] = VERSION.exec(id) ?? [];
  return found ? { line: id.replace(VERSION, "#"), version: Number(major) * 100 + Number(minor) } : undefined;
}

/** The later versions of a model among these ids, the newest first. */
export function newerInLine(model: string, ids: readonly string[]): string[] {
  const known = readRelease(model);
  const newer = ids.flatMap((id) => {
    const release = readRelease(id);
    return known && release?.line === known.line && release.version > known.version ? { id, ...release } : [];
  });
  return newer.sort((a, b) => b.version - a.version).map(({ id }) => id);
}
