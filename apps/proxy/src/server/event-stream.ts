import type { OutgoingHttpHeaders, ServerResponse } from "node:http";

/** How often silence is looked at. Once the headers are out, only a heartbeat depends on it. */
const TICK_MS = { beforeHeaders: 250, afterHeaders: 1000 };
const HEARTBEAT_MS = 2000;

/** How long our headers wait: for a failure that should pick the status, and for OpenAI's own headers. */
const HEADER_WAITS_MS = {
  // Codex passes on what the user types in mid-turn only once it has the headers.
  steered: { forStatus: 500, forHeaders: 5000 },
  // Load balancers commonly give up on a response after a minute.
  other: { forStatus: 2000, forHeaders: 50_000 },
};

/** The response to Codex. Its headers wait for the first event, so that an early failure can still pick its status. */
export class EventStream {
  private readonly headers: OutgoingHttpHeaders = {
    "content-type": "text/event-stream",
    "cache-control": "no-store",
    "x-accel-buffering": "no",
  };
  /** The provider may yet give headers for Codex. A heartbeat would send ours without them. */
  awaitsHeaders = false;
  /** Those of one provider. They go as a whole when another takes over. */
  limitHeaders: OutgoingHttpHeaders = {};
  private silentMs = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly response: ServerResponse,
    private readonly heartbeat: () => string,
  ) {
    this.watchSilence();
    response.once("close", () => clearTimeout(this.timer));
  }

  private watchSilence(): void {
    const { response } = this;
    const tickMs = response.headersSent ? TICK_MS.afterHeaders : TICK_MS.beforeHeaders;
    this.timer = setTimeout(() => {
      this.silentMs += tickMs;
      if (this.silentMs >= this.patienceMs && !response.writableNeedDrain) this.write(this.heartbeat());
      if (!response.destroyed) this.watchSilence();
    }, tickMs);
  }

  private get patienceMs(): number {
    if (this.response.headersSent) return HEARTBEAT_MS;
    const { originator, "user-agent": program = "" } = this.response.req.headers;
    const canBeSteered = originator !== undefined && !program.startsWith("codex_exec");
    const waits = HEADER_WAITS_MS[canBeSteered ? "steered" : "other"];
    return this.awaitsHeaders ? waits.forHeaders : waits.forStatus;
  }

  /** Has no effect once the first event is out. */
  setHeader(name: string, value: string | undefined): void {
    if (value !== undefined) this.headers[name] = value;
  }

  /** Gives a promise only when the client is behind, which then holds back the provider. */
  write(text: string): Promise<void> | undefined {
    const { response } = this;
    if (response.destroyed || response.writableEnded) return undefined;
    this.silentMs = 0;
    this.begin();
    if (response.write(text)) return undefined;
    return new Promise((resolve) => {
      const proceed = (): void => {
        response.off("drain", proceed).off("close", proceed);
        resolve();
      };
      response.on("drain", proceed).on("close", proceed);
    });
  }

  end(text: string): void {
    this.begin();
    this.response.end(text);
  }

  private begin(): void {
    if (!this.response.headersSent) this.response.writeHead(200, { ...this.headers, ...this.limitHeaders });
  }
}
