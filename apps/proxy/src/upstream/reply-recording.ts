import type { ErrorCode } from "@dragoman/core";

const FIRST_BYTES = 2048;
const MOST_BYTES = 2 * 2 ** 20;

/** A provider's reply as it arrived. Chunks are copied into one buffer, which is far smaller than keeping each. */
export class ReplyRecording {
  /** For each chunk: when it came, then where it ends. */
  private readonly marks: number[] = [];
  /** Those of an HTTP error, which say whether and when to ask again. */
  errorHeaders: Readonly<Record<string, unknown>> | undefined;
  /** How the connection failed, if it did. */
  breakage: ErrorCode | undefined;
  /** What the host may echo, and a trace must not show. */
  secrets: readonly string[] = [];
  isTruncated = false;
  private buffer = Buffer.alloc(0);
  private length = 0;

  constructor(private readonly startedAt: number) {}

  get bytes(): Buffer {
    const bytes = this.buffer.subarray(0, this.length);
    // Masked only when read, which is rare, and in place, so that each chunk keeps its length.
    for (const secret of this.secrets) {
      for (let at = bytes.indexOf(secret); at >= 0; at = bytes.indexOf(secret, at + secret.length))
        bytes.fill("*", at, at + Buffer.byteLength(secret));
    }
    return bytes;
  }

  get chunks(): Buffer[] {
    const ends = this.marks.filter((_, index) => index % 2 === 1);
    const { bytes } = this;
    return ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end));
  }

  /** When a chunk came, in milliseconds since the request began. */
  arrivalOf(chunk: number): number | undefined {
    return this.marks[2 * chunk];
  }

  get size(): number {
    return this.buffer.length + 8 * this.marks.length;
  }

  /** Forgets a reply that only said to ask again. */
  clear(): void {
    this.errorHeaders = undefined;
    this.marks.length = 0;
    this.length = 0;
  }

  add(chunk: Uint8Array): void {
    const atMs = Date.now() - this.startedAt;
    const end = this.length + chunk.length;
    this.isTruncated ||= end > MOST_BYTES;
    if (this.isTruncated) return;
    if (end > this.buffer.length) {
      const larger = Buffer.allocUnsafeSlow(Math.min(MOST_BYTES, Math.max(FIRST_BYTES, 2 * this.buffer.length, end)));
      this.buffer.copy(larger, 0, 0, this.length);
      this.buffer = larger;
    }
    this.buffer.set(chunk, this.length);
    this.length = end;
    if (this.marks.at(-2) === atMs) this.marks[this.marks.length - 1] = end;
    else this.marks.push(atMs, end);
  }
}
