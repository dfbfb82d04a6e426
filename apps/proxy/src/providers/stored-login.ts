import { loginHeaders, readAuthFile, readStoredLogin } from "../home/codex-login";
import type { Environment } from "../home/paths";
import type { Login } from "./credentials";

/** Has Codex give the access token of its ChatGPT login, after renewing it if `renews`. */
export type AskCodexForLogin = (renews: boolean) => Promise<string | undefined>;

/** How long Codex's answer stands. After a logout, a login from the keyring is in use for this long at most. */
const ANSWER_MS = 5 * 60_000;
/** A login that is refused so soon after a renewal will not be cured by another. */
const RENEWAL_PAUSE_MS = 30_000;

/** The login that Codex has stored, for a Codex that does not send it. Only Codex renews it or opens the keyring. */
export class StoredLogin {
  private answer: { login: Login; at: number } | undefined;
  private asking: Promise<void> | undefined;
  private renewal: { done: Promise<void>; at: number } | undefined;

  constructor(
    private readonly env: Environment,
    private readonly askCodex: AskCodexForLogin = async () => undefined,
  ) {}

  /** The login, if it can be had without asking Codex. */
  get known(): Login | undefined {
    const { answer } = this;
    return readStoredLogin(this.env) ?? (answer && Date.now() - answer.at < ANSWER_MS ? answer.login : undefined);
  }

  /** All that Codex signs in with. */
  get secrets(): string[] {
    const { tokens, OPENAI_API_KEY } = readAuthFile(this.env) ?? {};
    const stored = Object.entries(tokens ?? {}).flatMap(([name, value]) => (name.endsWith("_token") ? value : []));
    const answered = this.answer?.login.authorization?.split(" ").at(-1);
    return [...stored, OPENAI_API_KEY, answered].filter((secret) => typeof secret === "string");
  }

  async find(): Promise<Login | undefined> {
    const { known } = this;
    if (known) return known;
    this.asking ??= this.ask(false).finally(() => {
      this.asking = undefined;
    });
    await this.asking;
    return this.known;
  }

  /** A newer login than the one that OpenAI refused. A refresh token works once, so requests share one renewal. */
  async renew(refused: Login): Promise<Login | undefined> {
    const newer = (): Login | undefined => {
      const { known } = this;
      return known?.authorization === refused.authorization ? undefined : known;
    };
    if (newer()) return newer();
    if (!this.renewal || Date.now() - this.renewal.at > RENEWAL_PAUSE_MS) {
      this.renewal = { done: this.ask(true), at: Date.now() };
    }
    await this.renewal.done;
    return newer();
  }

  private async ask(renews: boolean): Promise<void> {
    const token = await this.askCodex(renews).catch(() => undefined);
    const login = token ? loginHeaders(token) : undefined;
    this.answer = login && { login, at: Date.now() };
  }
}
