import type { Registry } from "@dragoman/proxy";
import { describeError } from "../system/describe-error";
import { askToConfirm } from "../terminal/ask";
import { printable } from "../terminal/output";
import { countThreads, findHiddenThreads, importThreads, RECENT_DAYS } from "./import-threads";

/** The last step of `install`, which has succeeded whatever happens here. */
export async function offerImport(registry: Registry, consent: "given" | "ask" | "none"): Promise<void> {
  try {
    const threads = await findHiddenThreads(registry.env);
    if (threads.length === 0) return;
    const hidden = `Codex hides ${countThreads(threads)} of the last ${RECENT_DAYS} days.`;
    const question = `${hidden} Put copies in its list? Nothing is sent to any model.`;
    const isWanted = consent === "ask" ? await askToConfirm(question).catch(() => false) : consent === "given";
    if (isWanted) await importThreads(threads, registry);
    else console.log(`${hidden} \`dragoman import\` puts copies in its list.`);
  } catch (error) {
    console.error(printable(`Your threads were not all imported. ${describeError(error)}`));
  }
}
