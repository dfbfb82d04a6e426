import type { CodexRequest } from "@dragoman/core";

const LONGEST_LIST = 2 ** 20;

/**
 * A turn holds its tools until the reply has been judged, and they are most of what it holds. Turns that run at once
 * mostly have the same ones, so they get one copy between them.
 */
export class SharedTools {
  private latest: { text: string; tools: unknown } | undefined;

  share(request: CodexRequest): CodexRequest {
    const { tools } = request.body;
    if (!Array.isArray(tools)) return request;
    const text = JSON.stringify(tools);
    if (text === this.latest?.text) return { ...request, body: { ...request.body, tools: this.latest.tools } };
    if (text.length <= LONGEST_LIST) this.latest = { text, tools };
    return request;
  }
}
