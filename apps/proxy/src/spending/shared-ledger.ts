import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { type Fields, type Store, storeKey } from "../store/store";
import type { Charge, Ledger, Payer, Spent } from "./ledger";

const MOST_THREADS = 10_000;
const KEEP_DAYS = 2;

interface Message {
  id: string;
  turn?: string | undefined;
}

/**
 * Counts for all of a team's replicas. Each writes its own running total to a field of its own, and a count is the sum of
 * the fields. So a write that is repeated counts once, and one that was lost is made good by the next.
 */
export class SharedLedger implements Ledger {
  private readonly replica = randomUUID();
  /** This process's part of each day's count, by its key. */
  private readonly days = new LRUCache<string, number>({ max: MOST_THREADS, ttl: KEEP_DAYS * 86_400_000 });
  /** Its part of each message's count. */
  private readonly parts = new LRUCache<string, number>({ max: MOST_THREADS });
  /** Each thread's latest message, as last seen. */
  private readonly messages = new LRUCache<string, Message>({ max: MOST_THREADS });

  /** `local` knows what this machine spent before this process began, which the store may have lost. */
  constructor(
    private readonly store: Store,
    private readonly local: Ledger,
  ) {
    store.onRecovery = () => {
      for (const [key, dollars] of this.days) this.writeDay(key, dollars);
    };
  }

  async read(payer: Payer, provider: string): Promise<Spent> {
    const [local, message, day, atProvider] = await Promise.all([
      this.local.read(payer, provider),
      this.readMessage(payer),
      this.readDay(dayKey("person", payer.user)),
      this.readDay(dayKey("provider", provider)),
    ]);
    return { message, day: Math.max(day, local.day), provider: Math.max(atProvider, local.provider) };
  }

  add(charge: Charge): void {
    this.local.add(charge);
    for (const key of [dayKey("person", charge.user), dayKey("provider", charge.provider)]) {
      this.writeDay(key, addTo(this.days, key, charge.dollars));
    }
    const key = messageKey(charge);
    const id = this.messages.get(key)?.id ?? "";
    this.store.write(key, { [this.replica]: `${addTo(this.parts, key + id, charge.dollars)} ${id}` }, KEEP_DAYS);
  }

  async turnOf(payer: Payer): Promise<string | undefined> {
    await this.readMessage(payer);
    return this.messages.get(messageKey(payer))?.turn;
  }

  async beginTurn(payer: Payer, turn: string, isNewMessage: boolean): Promise<void> {
    const key = messageKey(payer);
    const id = isNewMessage ? randomUUID() : (this.messages.get(key)?.id ?? "");
    this.messages.set(key, { id, turn });
    this.store.write(key, isNewMessage ? { id, turn } : { turn }, KEEP_DAYS);
  }

  async rootOf(agent: Payer): Promise<string | undefined> {
    return (await this.local.rootOf(agent)) ?? (await this.store.read(rootKey(agent))).root;
  }

  setRoot(agent: Payer, root: string): void {
    this.local.setRoot(agent, root);
    this.store.write(rootKey(agent), { root }, KEEP_DAYS);
  }

  /** A part names the message that it belongs to, so that those of earlier messages drop out. */
  private async readMessage(payer: Payer): Promise<number> {
    const key = messageKey(payer);
    const fields = await this.store.read(key);
    const seen = this.messages.get(key);
    const { id = seen?.id ?? "", turn = seen?.turn, ...parts } = fields;
    this.messages.set(key, { id, turn });
    return (this.parts.get(key + id) ?? 0) + this.sumOfOthers(parts, (part) => part.endsWith(` ${id}`));
  }

  private async readDay(key: string): Promise<number> {
    return this.sumOfOthers(await this.store.read(key)) + (this.days.get(key) ?? 0);
  }

  private writeDay(key: string, dollars: number): void {
    this.store.write(key, { [this.replica]: String(dollars) }, KEEP_DAYS);
  }

  private sumOfOthers(parts: Fields, counts: (part: string) => boolean = () => true): number {
    return Object.entries(parts)
      .filter(([replica, part]) => replica !== this.replica && counts(part))
      .reduce((sum, [, part]) => sum + (Number.parseFloat(part) || 0), 0);
  }
}

function dayKey(kind: "person" | "provider", name: string | undefined): string {
  return storeKey(kind, name, new Date().toDateString());
}

function messageKey({ user, thread }: Payer): string {
  return storeKey("message", user, thread);
}

function rootKey({ user, thread }: Payer): string {
  return storeKey("agent", user, thread);
}

function addTo(totals: LRUCache<string, number>, key: string, dollars: number): number {
  const total = (totals.get(key) ?? 0) + dollars;
  totals.set(key, total);
  return total;
}
