import { dragomanPaths, readConfig, readTokens, SetupError, tokenDigest } from "@dragoman/proxy";
import { newToken } from "@dragoman/proxy/home";
import { OWNER } from "@dragoman/proxy/usage";
import { editConfig } from "../config/config-editor";
import { cutOutTokens } from "../config/cut-out-tokens";
import { withLock } from "../system/with-lock";
import type { JsonOption } from "../terminal/output";
import { printable, printJson } from "../terminal/output";

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@+-]{0,63}$/u;

export function listMembers({ json }: JsonOption): void {
  const { config } = dragomanPaths(process.env);
  warnIfBroken(config);
  const names = Object.keys(readTokens(config));
  if (json) printJson(names);
  else console.log(printable(names.join("\n") || "Nobody has a token yet. Make one with `dragoman team add NAME`."));
}

export async function addMember(name: string, { json }: JsonOption): Promise<void> {
  if (!NAME.test(name)) throw new SetupError("Give a name of up to 64 letters, digits and . _ @ + -");
  if (name.toLowerCase() === OWNER) {
    throw new SetupError(`"${OWNER}" is the name that usage shows for the proxy's own token. Choose another.`);
  }
  const token = newToken();
  await editConfig(process.env, (editor) => {
    const taken = editor.nameAsWritten("tokens", name);
    if (taken)
      throw new SetupError(`${taken} has a token. To replace it, first run \`dragoman team revoke ${taken}\`.`);
    editor.set(["tokens", name], tokenDigest(token));
  });
  if (json) return printJson({ name, token });
  console.error(`This is the token for ${name}. The config holds only its hash, so it cannot be shown again.`);
  console.log(token);
}

/** Works on a config with mistakes in it too: a token that has leaked cannot wait until they are found. */
export async function revokeMember(given: string): Promise<void> {
  const { config } = dragomanPaths(process.env);
  const names = Object.keys(readTokens(config));
  const revoked = names.filter((name) => name.toLowerCase() === given.toLowerCase());
  const isBroken = warnIfBroken(config);
  if (revoked.length === 0)
    throw new SetupError(`${given} has no token. Those who do: ${names.join(", ") || "nobody"}.`);

  if (isBroken) {
    await withLock(config, () => cutOutTokens(config, revoked));
  } else {
    await editConfig(process.env, (editor) => {
      for (const name of revoked) editor.set(["tokens", name], undefined);
    });
  }
  console.log(printable(`Revoked the token of ${given}. Each proxy that reads this config refuses it from now on.`));
}

function warnIfBroken(config: string): boolean {
  try {
    readConfig(config);
    return false;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(printable(`The config needs mending: ${error.message}`));
    return true;
  }
}
