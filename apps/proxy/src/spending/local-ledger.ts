import { LRUCache } from "lru-cache";
import type { Charge, Ledger, Payer, Spent } from "./ledger";
import { startOfDay, TodaysUsage } from "./todays-usage";

const MOST_THREADS = 10_000;

/** Counts a day from the usage log, which all launches on a machine share, and a message in memory. */
export class LocalLedger implements Ledger {
  private readonly logged: TodaysUsage;
  private readonly backlog: Promise<void>;
  private readonly messages = new LRUCache<string, { turn?: string; dollars: number }>({ max: MOST_THREADS });
  private readonly roots = new LRUCache<string, string>({ max: MOST_THREADS });
  /** The charges of requests that are under way, or that a full disk kept out of the log. */
  private unlogged: (Charge & { day: number })[] = [];

  constructor(usageFolder: string) {
    this.logged = new TodaysUsage(usageFolder);
    this.backlog = this.logged.countBacklog();
  }

  async read(payer: Payer, provider: string): Promise<Spent> {
    await this.backlog;
    const { byUser, byProvider } = this.logged.read();
    const today = startOfDay();
    this.unlogged = this.unlogged.filter(({ day }) => day === today);
    const spent = {
      message: this.messages.get(keyOf(payer))?.dollars ?? 0,
      day: byUser.get(payer.user) ?? 0,
      provider: byProvider.get(provider) ?? 0,
    };
    for (const charge of this.unlogged) {
      if (charge.user === payer.user) spent.day += charge.dollars;
      if (charge.provider === provider) spent.provider += charge.dollars;
    }
    return spent;
  }

  add(charge: Charge): void {
    const message = this.messages.get(keyOf(charge));
    this.messages.set(keyOf(charge), { ...message, dollars: (message?.dollars ?? 0) + charge.dollars });
    this.unlogged.push({ ...charge, day: startOfDay() });
  }

  /** The usage log now holds this request. */
  settle(request: string): void {
    this.unlogged = this.unlogged.filter((charge) => charge.request !== request);
  }

  async turnOf(payer: Payer): Promise<string | undefined> {
    return this.messages.get(keyOf(payer))?.turn;
  }

  async beginTurn(payer: Payer, turn: string, isNewMessage: boolean): Promise<void> {
    const dollars = isNewMessage ? 0 : (this.messages.get(keyOf(payer))?.dollars ?? 0);
    this.messages.set(keyOf(payer), { turn, dollars });
  }

  async rootOf(agent: Payer): Promise<string | undefined> {
    return this.roots.get(keyOf(agent));
  }

  setRoot(agent: Payer, root: string): void {
    this.roots.set(keyOf(agent), root);
  }
}

function keyOf({ user, thread }: Payer): string {
  return JSON.stringify([user, thread]);
}
