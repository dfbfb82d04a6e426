import {
  asObject,
  asObjects,
  asString,
  classifyError,
  classifyHttpError,
  holdsError,
  parseJson,
} from "@dragoman/core/internal";
import { Failure, type JsonObject } from "@dragoman/core/model";
import { type KeyHolder, secretsOf, withCredentials, withCustomHeaders } from "../../providers/credentials";
import { maskSecrets } from "../../upstream/mask-secrets";
import { readWhole } from "../../upstream/reply-body";
import type { Job } from "../job";
import type { PagedText } from "../pages/pager";
import type { ApiCall, SearchApi } from "./apis";
import { callMcpTool, type WholeReply } from "./call-mcp";
import type { Findings, Query } from "./query";

/** An engine or a provider. Every call goes to its own address, so its key reaches no other host. */
export interface ApiHost extends KeyHolder {
  id: string;
  baseUrl: URL;
}

/** Speaks one vendor's search API. All that it throws is a `Failure` with the key masked. */
export class ApiClient {
  constructor(
    private readonly api: SearchApi,
    private readonly host: ApiHost,
    private readonly job: Pick<Job, "send" | "signal">,
  ) {}

  async search(query: Query): Promise<Findings> {
    const { api, host } = this;
    const reply = await this.call(api.search(query, host.baseUrl));
    const list = api.hits(reply);
    if (!Array.isArray(list)) throw this.masked(whyNoAnswer(reply, "it holds no list of results"));
    const hits = asObjects(list).map((hit) => {
      const texts = api.fields.texts.flatMap((field) => hit[field]).map(asString);
      return {
        url: asString(hit[api.fields.url]),
        title: asString(hit.title),
        date: asString(hit[api.fields.date]),
        text: [...new Set(texts)].join("\n"),
      };
    });
    return { hits };
  }

  /** Nothing if the vendor has no reader. */
  async read(url: string): Promise<PagedText | undefined> {
    const { read } = this.api;
    if (!read) return undefined;
    const reply = await this.call(read.call(url));
    const { title, text } = read.page(reply);
    if (!asString(text).trim()) throw this.masked(whyNoAnswer(reply, "it holds no text for that page"));
    return { url, title: asString(title), text: asString(text) };
  }

  private async call({ path, parameters = {}, body, tool }: ApiCall): Promise<unknown> {
    const url = new URL(this.host.baseUrl);
    url.pathname = this.api.folder(url.pathname.replace(/\/$/, "")) + path;
    for (const [name, value] of Object.entries(parameters)) if (value) url.searchParams.set(name, value);
    try {
      if (tool) return await callMcpTool((message, headers) => this.send(url, message, headers), tool, body);
      return parseJson((await this.send(url, body, { accept: "application/json" })).bytes.toString());
    } catch (error) {
      if (error instanceof Failure) throw this.masked(error);
      throw this.masked(new Failure("unreachable", error instanceof Error ? error.message : ""));
    }
  }

  private send(url: URL, body: JsonObject | undefined, given: Record<string, string>): Promise<WholeReply> {
    return withCredentials(this.host, this.job.signal, (key) => this.sendWithKey(key, url, body, given));
  }

  private async sendWithKey(
    key: string | undefined,
    url: URL,
    body: JsonObject | undefined,
    given: Record<string, string>,
  ): Promise<WholeReply> {
    const { keyHeader, whenForbidden } = this.api;
    const headers = { ...given };
    if (key) headers[keyHeader ?? "authorization"] = keyHeader ? key : `Bearer ${key}`;
    if (body) headers["content-type"] = "application/json";
    const call = { url, headers: withCustomHeaders(this.host, headers), ...(body && { body: JSON.stringify(body) }) };
    const reply = await this.job.send(this.host.id, call);
    const bytes = await readWhole(reply.body);
    if (reply.status === 403 && whenForbidden) throw new Failure("forbidden", whenForbidden);
    if (reply.status >= 300) throw classifyHttpError(reply.status, bytes.toString(), reply.headers, Date.now());
    return { bytes, headers: reply.headers };
  }

  private masked(failure: Failure): Failure {
    return failure.with({ who: this.host.id, detail: maskSecrets(failure.detail, secretsOf(this.host)) });
  }
}

/** Some vendors send their errors with a 200. */
function whyNoAnswer(reply: unknown, lack: string): Failure {
  const fields = asObject(reply);
  return holdsError(fields) ? classifyError(fields, { now: Date.now() }) : new Failure("unreadable_reply", lack);
}
