import type { IncomingMessage } from "node:http";
import type { Failure } from "@dragoman/core";
import { asString, oneLine } from "@dragoman/core/internal";
import { secretsOf } from "../providers/credentials";
import { maskSecrets } from "../upstream/mask-secrets";
import { TOKEN_HEADER } from "./access";
import type { ProxyState } from "./proxy-state";

const MOST_LINES = 40;
const LONGEST_LINE = 400;

/** Logs the stack of a bug in Dragoman with its secrets masked, and gives it. Nothing for any other failure. */
export function logInternalError(failure: Failure, incoming: IncomingMessage, state: ProxyState): string | undefined {
  if (failure.code !== "internal_error") return undefined;
  const { cause = failure } = failure;
  const stack = cause instanceof Error ? (cause.stack ?? cause.message) : asString(cause);
  const lines = maskSecrets(stack, knownSecrets(incoming, state)).split("\n").slice(0, MOST_LINES);
  // A message may quote a request, so its lines are cleaned and indented: none can pass for a line of the log.
  const shown = lines.map((line) => oneLine(line, LONGEST_LINE));
  for (const line of shown) state.log(`    ${line}`);
  return shown.join("\n");
}

function knownSecrets(incoming: IncomingMessage, state: ProxyState): (string | undefined)[] {
  const { headers } = incoming;
  const authorizations = [headers.authorization, state.loginOf(incoming)?.authorization];
  return [
    ...authorizations.map((header) => header?.split(" ").at(-1)),
    asString(headers[TOKEN_HEADER]),
    ...state.live.current.keyHolders.flatMap(secretsOf),
  ];
}
