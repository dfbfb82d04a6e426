import type { CodexRequest } from "../codex/read-request";
import { parseJson } from "../json/parse";
import { asObject, asString } from "../json/values";
import type { Profile, Settings } from "../providers/profile";
import type { Adjustments } from "./adjustments";
import type { Fault } from "./failure";
import type { HostMemory } from "./host-memory";
import { configLines, isAboutStaleState, lessonsFrom } from "./lessons";
import type { Note } from "./notes";
import { waitBeforeRetry } from "./retry-policy";
import { TRIM_LEVELS } from "./summary";

/** What to do differently next time, and how long to wait first. */
export interface NextTry {
  note: Note;
  waitMs: number;
}

/** What would be sent. It tells whether a lesson changes anything. */
export type Render = (
  profile: Profile,
  adjustments: Adjustments,
) => { body: string; effort: string | undefined; cap: number | undefined };

const MOST_LESSONS = 5;
const NUDGES: Partial<Record<Fault["code"], string>> = {
  no_summary: "No tool can be called now. Answer the last request in plain text, and keep it short enough to finish.",
  out_of_output:
    "Your last reply hit the output limit and was lost. Think less, and split large content over several calls.",
  off_schema: "Answer with JSON that matches the schema, and nothing else.",
};

/** The attempts of one request at one model. After each failure it decides whether, and how, to ask again. */
export class ModelAttempts {
  profile: Profile;
  readonly adjustments: Adjustments;
  private failures = 0;
  /** Lessons are remembered only once they have worked. */
  private readonly lessons: Settings[] = [];
  private readonly refusedBodies = new Set<string>();

  constructor(
    profile: Profile,
    private readonly memory: HostMemory,
    private readonly hasFallback: boolean,
  ) {
    this.profile = memory.recall(profile);
    this.adjustments = { nudge: "", trimLevel: 0, replays: (state) => !memory.isStale(profile, state) };
  }

  /** The host took the request as it now is. */
  accept(): void {
    for (const lesson of this.lessons.splice(0)) this.memory.learn(this.profile, lesson);
    this.refusedBodies.clear();
  }

  next(fault: Fault, request: CodexRequest, render: Render): NextTry | undefined {
    if (fault.code === "provider_refused_request") return this.adapt(fault, request, render);
    if (fault.code === "context_overflow" && request.compaction && this.adjustments.trimLevel < TRIM_LEVELS.length) {
      this.adjustments.trimLevel++;
      return downgrade("Shortened tool output so that the thread can be summarised.");
    }
    const waitMs = waitBeforeRetry(fault, ++this.failures, this.hasFallback);
    if (waitMs === undefined) return undefined;
    this.adjustments.nudge = NUDGES[fault.code] ?? this.adjustments.nudge;
    return { waitMs, note: { kind: "retry", message: `Asked again after ${Math.round(waitMs)} ms.` } };
  }

  private adapt(fault: Fault, request: CodexRequest, render: Render): NextTry | undefined {
    const { profile, adjustments, refusedBodies } = this;
    const { body, effort, cap } = render(profile, adjustments);
    if (refusedBodies.add(body).size > MOST_LESSONS) return undefined;
    const isNew = (candidate: Profile): boolean => !refusedBodies.has(render(candidate, adjustments).body);
    const said = `${fault.param ?? ""} ${fault.detail.slice(0, 4000)}`;
    if (isAboutStaleState(said)) {
      const states = request.input
        .filter((item) => item.type === "reasoning")
        .map((item) => asString(item.encrypted_content));
      this.memory.markStale(profile, states);
      if (isNew(profile)) return downgrade("Left out signed reasoning that the provider no longer accepts.");
    }
    const fields = Object.keys(asObject(parseJson(body)));
    const lesson = lessonsFrom({ said, fields, effort, cap }, profile).find((each) =>
      isNew({ ...profile, ...each } as Profile),
    );
    if (!lesson) return undefined;
    this.lessons.push(lesson);
    this.profile = { ...profile, ...lesson } as Profile;
    const message = `Changed ${Object.keys(lesson).join(", ")} for this host. These config lines make it permanent.`;
    return downgrade(message, configLines(profile, lesson));
  }
}

function downgrade(message: string, after?: string): NextTry {
  return { waitMs: 0, note: { kind: "downgrade", message, after } };
}
