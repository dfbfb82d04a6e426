import { randomBytes } from "node:crypto";
import { asObject } from "@dragoman/core/internal";
import { SetupError, tokenDigest } from "@dragoman/proxy";
import { ConfigEditor } from "../config-editor";
import type { Json } from "../program/option-values";
import { printable, printJson } from "../terminal";

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@+-]{0,63}$/u;

const namesIn = (editor: ConfigEditor): string[] => Object.keys(asObject(editor.settings.tokens));

const asWritten = (editor: ConfigEditor, name: string): string | undefined =>
  namesIn(editor).find((each) => each.toLowerCase() === name.toLowerCase());

export function listMembers({ json }: Json): void {
  const names = namesIn(new ConfigEditor(process.env));
  if (json) printJson(names);
  else console.log(printable(names.join("\n") || "Nobody has a token yet. Make one with `dragoman team add NAME`."));
}

export async function addMember(name: string, { json }: Json): Promise<void> {
  if (!NAME.test(name)) throw new SetupError("Give a name of up to 64 letters, digits and . _ @ + -");
  const editor = new ConfigEditor(process.env);
  const taken = asWritten(editor, name);
  if (taken) throw new SetupError(`${taken} has a token. To replace it, first run \`dragoman team revoke ${taken}\`.`);
  const token = randomBytes(32).toString("base64url");
  editor.set(["tokens", name], tokenDigest(token));
  await editor.save();
  if (json) return printJson({ name, token });
  console.error(`This is the token for ${name}. The config holds only its hash, so it cannot be shown again.`);
  console.log(token);
}

export async function revokeMember(given: string): Promise<void> {
  const editor = new ConfigEditor(process.env);
  const name = asWritten(editor, given);
  if (!name) throw new SetupError(`${given} has no token. Those who do: ${namesIn(editor).join(", ") || "nobody"}.`);
  editor.set(["tokens", name], undefined);
  await editor.save();
  console.log(printable(`Revoked the token of ${name}. Each proxy that reads this config refuses it from now on.`));
}
