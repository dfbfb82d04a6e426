import { dragomanPaths, type Environment, loadToken, SetupError } from "@dragoman/proxy/home";
import { challenge, loopbackUrl } from "./listener";
import { readRecords } from "./records";

export class PortTaken extends SetupError {}

/** Nobody listens on the port, and the system will not let us. */
export class PortReserved extends SetupError {
  constructor(port: number, env: Environment) {
    super(
      `The system reserves port ${port}. Run \`dragoman install\` to move. If ${dragomanPaths(env).config} names this port, first set another \`port\` there.`,
    );
  }
}

/** The token of our proxy on this port, or nothing if the port is free. Any other listener is an error. */
export async function findToken(env: Environment, port: number): Promise<string | undefined> {
  const paths = dragomanPaths(env);
  const listener = await challenge(loopbackUrl(port), [await loadToken(env), ...servedTokens(paths.home)]);
  if (listener.state === "ours") return listener.token;
  if (listener.state === "absent") return undefined;
  const problem = listener.state === "silent" ? "does not answer" : "is not your Dragoman";
  throw new PortTaken(
    `The program on port ${port} ${problem}. End it, or run \`dragoman install\` to move. If ${paths.config} names this port, first set another \`port\` there.`,
  );
}

/** A `serve` that was given DRAGOMAN_TOKEN has a token that only its record tells. */
function servedTokens(home: string): string[] {
  return [...readRecords(home).values()].filter(({ kind }) => kind === "serve").map(({ token }) => token);
}
