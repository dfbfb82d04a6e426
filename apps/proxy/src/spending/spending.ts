import type { CodexRequest } from "@dragoman/core";
import { followsUser } from "@dragoman/core/internal";
import { Failure, slugOf } from "@dragoman/core/model";
import { formatCost } from "../observe/traces/trace";
import type { Provider } from "../providers/provider";
import type { Registry, Target } from "../providers/registry/registry";
import type { Ledger, Payer, Spent } from "./ledger";
import { readLimits } from "./limits";

const LONGEST_ID = 80;
/** Sums of prices are not exact. */
const ROUNDING = 1e-9;

/** A day's dollars. A limit of 0 is none. */
export interface Allowance {
  spent: number;
  limit: number;
  /** Set if both figures are one provider's. */
  provider?: string;
}

/** One request's part in the limits. */
export interface Meter {
  /** Throws a `Failure` if a limit keeps this model from being asked. */
  admit(target: Target): Promise<void>;
  charge(target: Target, dollars: number): void;
}

/** Bounds what a message, a day, a provider and this process may cost. */
export class Spending {
  private sinceLaunch = 0;
  /** The models that have cost something, whatever their lists say. */
  private readonly billed = new Set<string>();

  constructor(
    private readonly ledger: Ledger,
    private readonly registry: () => Registry,
  ) {}

  /** Of a person's day and a provider's, the one with fewer dollars left. */
  async allowanceAt({ id, perDay }: Provider, user: string | undefined): Promise<Allowance> {
    const spent = await this.ledger.read({ user, thread: "" }, id);
    const { config, env } = this.registry();
    const own = { spent: spent.day, limit: readLimits(config, env).perDay };
    const isTighter = perDay > 0 && (own.limit === 0 || perDay - spent.provider < own.limit - own.spent);
    return isTighter ? { spent: spent.provider, limit: perDay, provider: id } : own;
  }

  /** For one of Codex's requests, which may begin a message's count. `id` is that of its trace. */
  async meterForTurn(
    { metadata, input, role, compaction }: CodexRequest,
    user: string | undefined,
    id: string,
  ): Promise<Meter> {
    const thread = metadata.threadId.slice(0, LONGEST_ID);
    const root = metadata.rootThreadId.slice(0, LONGEST_ID);
    const turn = metadata.userTurnId.slice(0, LONGEST_ID);
    const payer = { user, thread: root };
    if (thread !== root) this.ledger.setRoot({ user, thread }, root);
    const isRoot = thread === root && role !== "subagent" && role !== "review";
    // The user's own /review runs in a thread of its own.
    const isNewTurn = turn ? turn !== (await this.ledger.turnOf(payer)) : isRoot;
    if (!isNewTurn || !(isRoot || metadata.job === "review")) return this.meter(payer, id);
    // Codex compacts before it shows the message that began the turn, so the last message's count must not stop that.
    if (compaction) return this.meter(payer, id, !turn);
    await this.ledger.beginTurn(payer, turn, followsUser(input));
    return this.meter(payer, id);
  }

  /** For work beside a turn, such as a search. */
  async meterForJob(threadId: string | undefined, user: string | undefined, id: string): Promise<Meter> {
    const thread = threadId?.slice(0, LONGEST_ID) ?? "";
    return this.meter({ user, thread: (await this.ledger.rootOf({ user, thread })) ?? thread }, id);
  }

  private meter(payer: Payer, request: string, isBoundByMessage = true): Meter {
    return {
      admit: async (target) => {
        const spent = await this.ledger.read(payer, target.provider.id);
        const isPaid = mayCost(target, spent) || (!target.profile.price && this.billed.has(slugOf(target.profile)));
        if (isPaid) this.check(isBoundByMessage ? spent : { ...spent, message: 0 }, target);
      },
      charge: ({ provider, profile }, dollars) => {
        if (dollars <= 0) return;
        this.billed.add(slugOf(profile));
        this.sinceLaunch += dollars;
        this.ledger.add({ ...payer, provider: provider.id, dollars, request });
      },
    };
  }

  private check(spent: Spent, { provider }: Target): void {
    const { config, env } = this.registry();
    const { perLaunch, perDay, perMessage } = readLimits(config, env);
    const bounds = [
      [this.sinceLaunch, perLaunch, "this launch", "DRAGOMAN_MAX_COST", "start Dragoman again to go on"],
      [spent.day, perDay, "today", "limits.per_day", "wait until midnight"],
      [spent.message, perMessage, "this message", "limits.per_message", "send another message to go on"],
    ] as const;
    for (const [dollars, limit, what, setting, way] of bounds) {
      if (!isReached(dollars, limit)) continue;
      const detail = `${what} has cost ${formatCost(dollars)}, and ${setting} is ${limit}`;
      throw new Failure("limit_reached", detail, { fix: `${way}, or raise the limit` });
    }
    if (!isReached(spent.provider, provider.perDay)) return;
    const detail = `today has cost ${formatCost(spent.provider)} at ${provider.id}, and providers.${provider.id}.per_day is ${provider.perDay}`;
    throw new Failure("provider_limit_reached", detail);
  }
}

function isReached(dollars: number, limit: number): boolean {
  return limit > 0 && dollars >= limit - ROUNDING;
}

/** A model that is free, or whose price nobody knows, adds nothing to a count. Some providers name each reply's cost. */
function mayCost({ price, profile }: Target, spent: Spent): boolean {
  return price ? price.input + price.output > 0 : profile.cost_in_dollars || spent.provider > 0;
}
