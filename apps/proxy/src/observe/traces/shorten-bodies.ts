import { parseJson } from "@dragoman/core/internal";

/** The part of a turn's bodies that can be large. */
interface Requests {
  request: Buffer;
  exchanges: { sent: Buffer | undefined }[];
  omissions?: string[] | undefined;
}

const KEPT_OF_A_BLOB = 64;
/** A string this long with no space in it is an image or a file. Signatures and ciphertext are not cut. */
const SHORTEST_BLOB = 16_000;
const TEXT_LIMITS = [20_000, 2000, 200];

interface Cut {
  /** What the user is told. */
  says: string;
  apply(bodies: Requests): boolean;
}

/** The least useful goes first. */
const CUTS: readonly Cut[] = [
  {
    says: "Images and other encoded data were not kept.",
    apply: cutStrings((text, key) => (isBlob(text, key) ? KEPT_OF_A_BLOB : Infinity)),
  },
  ...TEXT_LIMITS.map((limit) => ({
    // Formatting a number loads the locale data, which would cost each start 15 ms and 5 MB.
    get says(): string {
      return `Of each text, only the first ${limit.toLocaleString("en")} characters were kept.`;
    },
    apply: cutStrings(() => limit),
  })),
  {
    says: "The request to the provider was not kept.",
    apply({ exchanges }) {
      const kept = exchanges.filter(({ sent }) => sent);
      for (const exchange of kept) exchange.sent = undefined;
      return kept.length > 0;
    },
  },
];

/** Cuts a failed turn's requests until they fit or nothing is left to cut, and lists what went. */
export function shortenBodies(bodies: Requests, fits: () => boolean): void {
  for (const { says, apply } of CUTS) {
    if (fits()) return;
    // A tighter limit on texts replaces the one before.
    const earlier = (bodies.omissions ?? []).filter((each) => each.split(",")[0] !== says.split(",")[0]);
    if (apply(bodies)) bodies.omissions = [...earlier, says];
  }
}

function isBlob(text: string, key: string): boolean {
  if (/signature|encrypted/i.test(key)) return false;
  return text.length >= SHORTEST_BLOB && /^(?:data:[\w/+.-]+;base64,)?[\w+/=-]+$/.test(text.slice(0, SHORTEST_BLOB));
}

function cutStrings(limitOf: (text: string, key: string) => number): Cut["apply"] {
  return (bodies) => {
    let hasCut = false;
    const cutString = (key: string, value: unknown): unknown => {
      if (typeof value !== "string" || value.length <= limitOf(value, key)) return value;
      hasCut = true;
      return `${value.slice(0, limitOf(value, key))}… (the rest was not kept)`;
    };
    const cutBody = (body: Buffer): Buffer => {
      const parsed = parseJson(body.toString());
      return parsed === undefined ? body : Buffer.from(JSON.stringify(parsed, cutString));
    };
    bodies.request = cutBody(bodies.request);
    for (const exchange of bodies.exchanges) exchange.sent &&= cutBody(exchange.sent);
    return hasCut;
  };
}
