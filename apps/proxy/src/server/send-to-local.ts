import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Profile } from "@dragoman/core";
import { own, WIRES } from "@dragoman/core/internal";
import { LOAD_POLL_MS, LONGEST_LOAD_MS, saysLoading } from "../providers/local-server";
import { type Provider, providerUrl } from "../providers/provider";
import type { HttpCall, UpstreamClient } from "../upstream/client";
import type { HttpReply } from "../upstream/receive-reply";
import { readWhole } from "../upstream/reply-body";
import { type Probe, sendWhileAlive } from "../upstream/watch-life";

const LONGEST_LOAD_POLL_MS = 2000;

/** Calls a local server, which is waited for while it loads its model, and while it is silent but alive. */
export async function sendToLocal(
  client: UpstreamClient,
  { provider, profile }: { provider: Provider; profile: Profile },
  call: HttpCall,
): Promise<HttpReply> {
  const usersLimit =
    own(provider.models, profile.model)?.stall_timeout_seconds ?? provider.settings.stall_timeout_seconds;
  const probe = (): Probe => ({
    url: providerUrl(provider, profile, WIRES[profile.wire].modelList.path),
    headers: call.headers,
  });
  const deadline = Date.now() + LONGEST_LOAD_MS;
  for (let pause = LOAD_POLL_MS; ; pause = Math.min(2 * pause, LONGEST_LOAD_POLL_MS)) {
    const reply = await (usersLimit === undefined ? sendWhileAlive(client, call, probe) : client.send(call));
    if (reply.status !== 503 || Date.now() >= deadline) return reply;
    const page = await readWhole(reply.body).catch(() => Buffer.alloc(0));
    if (!saysLoading(reply.status, page.toString())) return { ...reply, body: Readable.from([page]) };
    call.recording?.clear();
    await sleep(pause, undefined, { signal: call.signal });
  }
}
