import type { Price } from "../model/price";
import type { Settings } from "../model/profile";

/** Other families have tiers far below a useful window, so theirs are no limit. */
const GPT = /(^|[/.-])gpt-[5-9]/i;
/** Where OpenAI's price doubles. Many lists leave that tier out, or round it down. */
const USUAL_WINDOW = 272_000;

/** What a list says of a model, with a GPT's window cut to where its price rises. */
export function withUsualWindow(model: string, listed: Settings, price: Price | undefined): Settings {
  if (!GPT.test(model)) return listed;
  const rises = (price?.tiers ?? []).map(({ above }) => above);
  const usual = Math.max(USUAL_WINDOW, rises.length > 0 ? Math.min(...rises) : 0);
  return (listed.context_window ?? 0) > usual ? { ...listed, context_window: usual } : listed;
}
