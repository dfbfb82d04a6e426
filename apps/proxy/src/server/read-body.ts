import { promisify } from "node:util";
import { Failure, LIMITS } from "@dragoman/core";
import { hasCode } from "../setup/setup-error";

export function bodyTooLarge(): Failure {
  return new Failure("request_too_large", `its body is more than ${LIMITS.requestBytes / 2 ** 20} MiB`);
}

/** Codex compresses its requests with zstd when it has a ChatGPT login. */
export async function decompress(body: Buffer, encoding = "identity"): Promise<Buffer> {
  const name = encoding.trim().toLowerCase();
  if (name === "identity") return body;
  try {
    if (name === "gzip")
      return await promisify((await import("node:zlib")).gunzip)(body, { maxOutputLength: LIMITS.requestBytes });
    if (name === "zstd") return await unzstd(body);
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw hasCode(error, "ERR_BUFFER_TOO_LARGE")
      ? bodyTooLarge()
      : new Failure("bad_request", `the body is not valid ${name}`);
  }
  throw new Failure("bad_request", `the Content-Encoding ${name} is not gzip or zstd`);
}

/** Enough for a full body at the 8 MiB window that HTTP allows (RFC 9659). */
const MOST_SHIFTED_BYTES = 2 ** 33;

async function unzstd(body: Buffer): Promise<Buffer> {
  const { Decompress } = await import("fzstd");
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  let shifted = 0;
  const decoder = new Decompress((chunk) => {
    // fzstd has no limit of its own on the window that a frame asks for, and moves all of it after each block.
    const window = (decoder as unknown as { s?: { w?: Uint8Array } }).s?.w?.length ?? 0;
    bytes += chunk.length;
    shifted += window;
    if (Math.max(bytes, window) > LIMITS.requestBytes || shifted > MOST_SHIFTED_BYTES) throw bodyTooLarge();
    chunks.push(chunk);
  });
  decoder.push(body, true);
  return Buffer.concat(chunks, bytes);
}
