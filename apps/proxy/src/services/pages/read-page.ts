import type { Environment } from "../../home/paths";
import type { AddressPolicy } from "./check-url";
import { refuseUnreadableText, refuseUnreadableType } from "./content-type";
import { download } from "./download";
import { extractInWorker } from "./extract-in-worker";
import type { PageText, RawPage } from "./extract-text";

const MOST_BYTES = 10 * 2 ** 20;
const ACCEPT = "text/markdown, text/html;q=0.9, text/*;q=0.8, */*;q=0.1";

export interface Page {
  /** Where the redirects ended. */
  url: string;
  title: string;
  /** The readable text, with its links. */
  text: string;
}

export interface ReadOptions {
  /** Names the network's proxy and certificate authorities. */
  env: Environment;
  signal: AbortSignal;
  /** Default: this machine's DNS, and public addresses only. */
  policy?: AddressPolicy;
  /** Default: in a worker thread, whose file only a build has. */
  extract?: (page: RawPage, signal: AbortSignal) => PageText | Promise<PageText>;
}

/** Reads a public page from this machine. Throws a `PageError` that says why it cannot. */
export async function readPage(url: string, { env, signal, policy, extract }: ReadOptions): Promise<Page> {
  const wanted = { accept: ACCEPT, mostBytes: MOST_BYTES, checkType: refuseUnreadableType };
  const page = await download(url, { env, signal, policy, ...wanted });
  const { title, text } = await (extract ?? extractInWorker)(page, signal);
  refuseUnreadableText(text);
  return { url: page.url, title, text };
}
