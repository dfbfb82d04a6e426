import type { IncomingMessage } from "node:http";
import { Failure } from "@dragoman/core/model";
import type { Login } from "../providers/credentials";
import type { HttpReply } from "../upstream/receive-reply";
import { readWhole } from "../upstream/reply-body";
import type { ProxyState } from "./proxy-state";

/**
 * Makes a call with Codex's ChatGPT login. A Codex that sent its login renews it after a 401. One that sent none does
 * not, so the stored login is renewed here and the call made again.
 */
export async function postWithLogin(
  incoming: IncomingMessage,
  state: ProxyState,
  post: (login: Login | undefined) => Promise<HttpReply>,
): Promise<HttpReply> {
  const stored = state.storedLoginFor(incoming);
  const login = stored ? await stored.find() : state.loginOf(incoming);
  if (!stored || !login) return post(login);
  const agent = incoming.headers["user-agent"];
  const asCodex = (each: Login): Login => (agent ? { ...each, "user-agent": agent } : each);
  const reply = await post(asCodex(login));
  if (reply.status !== 401) return reply;
  // An unread body would hold its connection.
  await readWhole(reply.body);
  const renewed = await stored.renew(login);
  if (!renewed) throw new Failure("missing_login", "OpenAI refused the stored one, and Codex could not renew it");
  return post(asCodex(renewed));
}
