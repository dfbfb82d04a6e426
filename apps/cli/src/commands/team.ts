import { SetupError, tokenDigest } from "@dragoman/proxy";
import { newToken } from "@dragoman/proxy/setup";
import { ConfigEditor, editConfig } from "../config-editor";
import type { Json } from "../program/option-values";
import { printable, printJson } from "../terminal";

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@+-]{0,63}$/u;

export function listMembers({ json }: Json): void {
  const names = new ConfigEditor(process.env).namesIn("tokens");
  if (json) printJson(names);
  else console.log(printable(names.join("\n") || "Nobody has a token yet. Make one with `dragoman team add NAME`."));
}

export async function addMember(name: string, { json }: Json): Promise<void> {
  if (!NAME.test(name)) throw new SetupError("Give a name of up to 64 letters, digits and . _ @ + -");
  const token = newToken();
  await editConfig(process.env, (editor) => {
    const taken = editor.asWritten("tokens", name);
    if (taken)
      throw new SetupError(`${taken} has a token. To replace it, first run \`dragoman team revoke ${taken}\`.`);
    editor.set(["tokens", name], tokenDigest(token));
  });
  if (json) return printJson({ name, token });
  console.error(`This is the token for ${name}. The config holds only its hash, so it cannot be shown again.`);
  console.log(token);
}

export async function revokeMember(given: string): Promise<void> {
  await editConfig(process.env, (editor) => {
    const name = editor.asWritten("tokens", given);
    if (!name)
      throw new SetupError(`${given} has no token. Those who do: ${editor.namesIn("tokens").join(", ") || "nobody"}.`);
    editor.set(["tokens", name], undefined);
  });
  console.log(printable(`Revoked the token of ${given}. Each proxy that reads this config refuses it from now on.`));
}
