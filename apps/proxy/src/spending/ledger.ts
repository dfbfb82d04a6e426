/** Whose money a request spends. */
export interface Payer {
  /** The name of a person's token. Nothing for the proxy's owner. */
  user: string | undefined;
  /** The user's own thread, also for its sub-agents and side calls. */
  thread: string;
}

/** In US dollars. */
export interface Spent {
  /** All that the thread's latest message has led to. */
  message: number;
  /** By this person, since local midnight. */
  day: number;
  /** By everyone at one provider, since then. */
  provider: number;
}

export interface Charge extends Payer {
  provider: string;
  dollars: number;
  /** The id of the request's trace. */
  request: string;
}

/** Where spending is counted. */
export interface Ledger {
  read(payer: Payer, provider: string): Promise<Spent>;
  add(charge: Charge): void;
  /** The id of the thread's latest turn. */
  turnOf(payer: Payer): Promise<string | undefined>;
  /** A turn that a message begins starts the count afresh. One that a goal or an agent begins goes on with it. */
  beginTurn(payer: Payer, turn: string, isNewMessage: boolean): Promise<void>;
  /** The user's own thread, by that of a sub-agent. A search or a picture names only the one that asked. */
  rootOf(agent: Payer): Promise<string | undefined>;
  setRoot(agent: Payer, root: string): void;
}
