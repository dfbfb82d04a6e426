import type { CodexRequest } from "@dragoman/core";

const LONGEST_LIST = 2 ** 20;

/**
 * Lets turns that run at once use one copy of their tools. A turn holds its tools until the reply has been judged, and
 * they are most of what it holds.
 */
export class SharedTools {
  private latest: { text: string; tools: unknown } | undefined;

  /** Gives the request with the last one's tools, if they are the same to the byte. */
  share(request: CodexRequest): CodexRequest {
    const { tools } = request.body;
    if (!Array.isArray(tools)) return request;
    const text = JSON.stringify(tools);
    if (text === this.latest?.text) return { ...request, body: { ...request.body, tools: this.latest.tools } };
    if (text.length <= LONGEST_LIST) this.latest = { text, tools };
    return request;
  }
}
