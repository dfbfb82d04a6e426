import { formatCost } from "../observe/traces/trace";
import type { Provider } from "../providers/provider";
import type { Allowance } from "../spending/spending";
import type { HttpReply } from "../upstream/receive-reply";
import type { EventStream } from "./event-stream";
import type { ProxyState } from "./proxy-state";

type Headers = Record<string, string | undefined>;

const PLAN_HEADER = /^x-codex-(?:primary-|secondary-|credits-|limit-name$)/;
const MINUTES_A_DAY = "1440";

/** Codex 0.177 keeps each figure until it gets another, and a plan's credits would silence its warnings. */
const OVER_A_PLAN: Headers = {
  "x-codex-secondary-used-percent": "0",
  // A window of no known length loses the name "Weekly".
  "x-codex-secondary-window-minutes": "1",
  "x-codex-credits-has-credits": "false",
  "x-codex-credits-unlimited": "false",
};

/** Fills in the limits that Codex shows in `/status` and warns of: the serving plan's own, or else the day's dollars. */
export class LimitDisplay {
  private provider: Provider | undefined;
  private shown: Promise<void> = Promise.resolve();

  constructor(
    private readonly stream: EventStream,
    private readonly state: Pick<ProxyState, "spending" | "sawPlanLimits">,
    private readonly user: string | undefined,
    /** Codex has one display for all threads, where a title's or an agent's provider must not displace a plan. */
    private readonly isSideRequest: boolean,
  ) {}

  /** To be called before anything is written for this provider, because the first write sends the headers. */
  show(provider: Provider): Promise<void> {
    if (provider !== this.provider) {
      this.provider = provider;
      this.shown = this.replaceHeaders(provider);
    }
    return this.shown;
  }

  /** Takes a plan's limits from a reply of OpenAI's, if it has any. */
  relay({ headers }: HttpReply): void {
    const names = Object.keys(headers.all).filter((name) => PLAN_HEADER.test(name));
    if (names.length === 0) return;
    this.state.sawPlanLimits.add(this.user);
    const relayed = Object.fromEntries(names.map((name) => [name, headers.get(name)]));
    // This name is shown as none, and so takes the place of ours.
    this.stream.limitHeaders = { "x-codex-limit-name": "codex", ...relayed };
  }

  private async replaceHeaders(provider: Provider): Promise<void> {
    this.stream.limitHeaders = {};
    if (provider.usesLogin) return;
    const allowance = await this.state.spending.allowanceAt(provider, this.user);
    if (provider === this.provider) this.stream.limitHeaders = this.headersFor(allowance);
  }

  private headersFor(allowance: Allowance): Headers {
    if (this.state.sawPlanLimits.has(this.user))
      return this.isSideRequest ? {} : { ...dayHeaders(allowance), ...OVER_A_PLAN };
    return allowance.limit > 0 || allowance.spent > 0 ? dayHeaders(allowance) : {};
  }
}

function dayHeaders(allowance: Allowance): Headers {
  const { spent, limit } = allowance;
  return {
    "x-codex-limit-name": nameOf(allowance),
    "x-codex-primary-used-percent": limit > 0 ? Math.min(100, (100 * spent) / limit).toFixed(1) : "0",
    "x-codex-primary-window-minutes": MINUTES_A_DAY,
    "x-codex-primary-reset-at": String(new Date().setHours(24, 0, 0, 0) / 1000),
  };
}

/** Codex adds the word "limit". */
function nameOf({ spent, limit, provider }: Allowance): string {
  if (limit === 0) return spent > 0 ? `${formatCost(spent)} spent today, no` : "No";
  return `${spent > 0 ? formatCost(spent) : "$0"} of ${provider ? `${encodeURIComponent(provider)}'s` : "your"} $${limit}`;
}
