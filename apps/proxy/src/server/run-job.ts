import { Failure, sideCall } from "@dragoman/core";
import { type LoopHost, readTurnMetadata, withFirstModel } from "@dragoman/core/internal";
import { newTraceId, Recorder } from "../observe/traces/recorder";
import type { Job, RunJob } from "../services/job";
import type { ClientRequest } from "./client-request";
import { logInternalError } from "./internal-error";
import { ProviderLink } from "./provider-link";
import type { ProxyState } from "./proxy-state";
import { asFailure } from "./send-failure";

const SERVICE_STALL_MS = 30_000;

/** Runs the jobs of one client request. Their queries, pages and images are not kept. */
export function jobRunner(client: ClientRequest, state: ProxyState, threadId: string | undefined): RunJob {
  const { hangUp } = client;
  return async (role, work, limitMs) => {
    const deadline = limitMs ? AbortSignal.timeout(limitMs) : undefined;
    const signal = deadline ? AbortSignal.any([hangUp, deadline]) : hangUp;
    const recorder = new Recorder(newTraceId(), client.user, undefined);
    recorder.beginJob(role, threadId, readTurnMetadata(client.incoming.headers).rootThreadId || threadId);
    state.monitor.open(recorder);
    try {
      const meter = await state.spending.meterForJob(threadId, client.user, recorder.trace.id);
      const link = new ProviderLink(client, state, recorder, signal, meter);
      const result = await work(createJob(link, state, recorder, signal));
      recorder.finish({ status: "completed" });
      return result;
    } catch (error) {
      const who = recorder.trace.attempts.at(-1)?.provider;
      const failure = deadline?.aborted ? new Failure("stalled", "no whole answer in time", { who }) : asFailure(error);
      // The deadline, or what the job makes of a reply, can fail its last attempt outside the loop.
      if (!hangUp.aborted && failure.facts.who === who) recorder.fail(failure);
      if (hangUp.aborted) recorder.finish({ status: "cancelled" });
      else recorder.finish({ status: "failed", failure }, logInternalError(failure, client.incoming, state));
      throw failure;
    } finally {
      state.monitor.close(recorder);
    }
  };
}

function createJob(link: ProviderLink, state: ProxyState, recorder: Recorder, signal: AbortSignal): Job {
  const host: LoopHost = {
    signal,
    now: Date.now,
    note: (note) => recorder.note(note),
    redact: (text) => link.redact(text),
    sleep: (milliseconds) => link.sleep(milliseconds),
    renewKey: (failure) => link.renewKey(failure),
    startAttempt: (attempt) => recorder.startAttempt(attempt),
    countUsage: (usage) => link.count(usage),
    countFailure: (failure) => recorder.fail(failure),
  };
  return {
    signal,
    note: (note) => recorder.note(note),
    redact: (text) => link.redact(text),
    count: (usage) => link.count(usage),
    ask(target) {
      return sideCall({ ...host, send: ({ body, ...call }) => link.post(target, call, body) });
    },
    withFirst: (targets, work) => withFirstModel(targets, host, work),
    post(target, path, body, headers = { "content-type": "application/json" }) {
      return link.post(target, { profile: target.profile, path, headers }, body);
    },
    async send(service, call) {
      const attempt = recorder.attemptService(service);
      const reply = await state.upstream.send({ ...call, stallMs: SERVICE_STALL_MS, signal });
      attempt.status = reply.status;
      return reply;
    },
  };
}
