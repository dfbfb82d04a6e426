import type { CodexRequest } from "../codex/read-request";
import type { Failure } from "../model/failure";
import type { Profile } from "../model/profile";
import type { Services } from "../model/services";
import type { Describer } from "../recovery/describe-images";
import type { HostMemory } from "../recovery/host-memory";
import type { Transport } from "../wires/transport";

/** All that a turn needs from the world. */
export interface TurnHost extends Omit<Transport, "flush"> {
  /** Takes event-stream text for Codex. While the promise is pending, the provider is not read. */
  write(text: string): Promise<void> | void;
  sleep(milliseconds: number): Promise<void>;
  /** Letters and digits that no earlier call gave. */
  newId(): string;
  /** Share one between turns, so that cool-downs and learned quirks last. */
  memory?: HostMemory;
  /** Which of Codex's tools can work for this model. Without it, the model gets the tools as Codex declared them. */
  services?(profile: Profile): Services | undefined;
  /** Reads the request again. With this, the parsed one is let go as soon as it is sent. */
  reread?(): CodexRequest;
  /** Gives a data URL of the image, scaled down so that its longer side has this many pixels. */
  shrinkImage?(url: string, side: number): Promise<string>;
  /** What describes images for a model that cannot see, if anything does. */
  describerFor?(profile: Profile): Describer | undefined;
  /** How to get a describer. The user is told once in a thread, when an image has none. */
  describerAdvice?: string | undefined;
  /** What else the user should know about a provider's failure. It follows the usual fix. */
  adviceOn?(failure: Failure): string | undefined;
  /** Sees each attempt's failure. If it refused a key that can be replaced, return true to have it asked again. */
  renewKey?(failure: Failure): boolean;
  /** Ends the message of a provider's failure, to say where to see more. */
  reference?: string;
}
