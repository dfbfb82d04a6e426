import type { Failure } from "../model/failure";
import type { Profile, Settings } from "../model/profile";
import type { Services } from "../model/services";
import type { HostMemory } from "../recovery/host-memory";
import type { RemedyKind } from "../recovery/remedy";
import type { Transport } from "../wires/transport";
import type { Describer } from "./describe-images";

/** An attempt that is about to be made. The notes, usage and failure that follow are its own. */
export interface AttemptStart {
  model: Profile;
  /** What led to it. Nothing for the first. */
  remedy: RemedyKind | undefined;
  /** The config settings by which its form differs from the model's own. */
  settings: Settings;
}

/** What the loop that asks again needs from the world. */
export interface LoopHost extends Omit<Transport, "send" | "flush"> {
  sleep(milliseconds: number): Promise<void>;
  startAttempt?(attempt: AttemptStart): void;
  /** Sees each attempt's failure. If it refused a key that can be replaced, give true to have it asked again. */
  renewKey?(failure: Failure): boolean | Promise<boolean>;
}

/** All that a turn needs from the world. */
export interface TurnHost extends LoopHost, Pick<Transport, "send"> {
  /** Takes event-stream text for Codex. While the promise is pending, the provider is not read. */
  write(text: string): Promise<void> | void;
  /** Letters and digits that no earlier call gave. */
  newId(): string;
  /** Share one between turns, so that cool-downs and learned quirks last. */
  memory?: HostMemory;
  /** Which of Codex's tools can work for this model. Without it, the model gets the tools as Codex declared them. */
  services?(profile: Profile): Services | undefined;
  /** Gives a data URL of the image, scaled down so that its longer side has this many pixels. */
  shrinkImage?(url: string, side: number): Promise<string>;
  /** What describes images for a model that cannot see, if anything does. */
  describerFor?(profile: Profile): Describer | undefined;
  /** How to get a describer. The user is told once in a thread, when an image has none. */
  describerAdvice?: string | undefined;
  /** The client is Codex, so the user can be shown a status during a wait, and a line when another model takes over. */
  showsNotices?: boolean;
  /** A few words for such a line, such as `$2/$8 per M`. */
  describePrice?(profile: Profile): string | undefined;
  /** The request is for a summary, and this is the model that the user has just switched the thread to. */
  isSuccessor?(profile: Profile): boolean;
  /** What else the user should know about a provider's failure. It follows the usual fix. */
  adviceOn?(failure: Failure): string | undefined;
  /** Ends the message of a provider's failure, to say where to see more. */
  reference?: string;
}
