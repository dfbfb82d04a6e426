import { parse } from "node:path";
import { own } from "@dragoman/core/internal";
import { authHeaders } from "@dragoman/core/model";
import type { ProviderConfig } from "../home/config/schema";
import { isVariableName } from "../home/variables";
import { isRelativePath } from "../programs/find-program";
import { isLoopback } from "./base-url";
import { signInAt, signingRegion } from "./cloud";
import { readCustomHeaders } from "./custom-headers";
import { findKey } from "./find-key";
import { keyCommandFor } from "./key-command";
import { type Provider, type Sources, urlVariableOf } from "./provider";

type Found = Pick<Provider, "key" | "keyVariables" | "keyCommand" | "signIn" | "headers"> & {
  /** Whether it has a key, a command for one, or a header in its place. */
  hasKey: boolean;
};

/** Where a provider's key and headers come from. No command is run yet. */
export function findCredentials(
  { id, preset, baseUrl, wire, modelUrls }: Pick<Provider, "id" | "preset" | "baseUrl" | "wire"> & { modelUrls: URL[] },
  table: ProviderConfig,
  sources: Sources,
  refuse: (problem: string) => never,
): Found {
  const { env, presets } = sources;
  const { env_key: variable, key_command: command } = table;
  if (variable && !isVariableName(variable)) refuse("needs a variable's name in env_key, not the key itself.");
  if (command) checkCommand(command, refuse);
  // A preset whose address holds a variable has no one host.
  const isAtOtherHost = preset && !urlVariableOf(preset) && new URL(preset.baseUrl).origin !== baseUrl.origin;
  const isUnderOtherId = preset !== own(presets, id);
  // A vendor's variables and command are meant for the vendor, and not for each gateway that takes its preset.
  const isGateway = isUnderOtherId && isAtOtherHost && !isLoopback(baseUrl.hostname);
  const vendor = isGateway ? undefined : preset;
  const isUsualInDoubt = isUnderOtherId || isAtOtherHost || preset?.needsNaming;
  const { key, keyVariables } = findKey(
    { storedAs: id, named: variable, usual: vendor?.keyVariables, isUsualInDoubt, hasCommand: command !== undefined },
    sources,
  );
  const cloudSignIn = signInAt(preset, [baseUrl, ...modelUrls]);
  const mayRunPresets = !variable && (!preset?.cloud || cloudSignIn !== undefined);
  const argv = command ?? (mayRunPresets ? vendor?.keyCommand : undefined);
  // The user's own command may be the vendor's CLI with other options.
  const isVendors = verbOf(argv) === verbOf(preset?.keyCommand);
  const signIn = !key && isVendors ? preset?.cloud?.signIn : undefined;
  const options = { login: signIn?.login, awsRegion: signingRegion(preset, baseUrl, env) };
  const keyCommand = argv && keyCommandFor(argv, env, options);
  const presetHeaders = { headers: preset?.headers ?? {}, envHeaders: vendor?.envHeaders ?? {} };
  const headers = readCustomHeaders(id, table, presetHeaders, sources, refuse);
  const auth = table.auth ?? preset?.settings.auth ?? "wire";
  const hasKeyHeader = Object.keys(authHeaders({ auth, wire }, "")).some((name) => own(headers.values, name));
  return { key, keyVariables, keyCommand, signIn, headers, hasKey: Boolean(key || keyCommand) || hasKeyHeader };
}

/** The same for a program's name and its whole path, which `install` writes. */
function verbOf([program = "", verb]: readonly string[] = []): string {
  return `${parse(program).name} ${verb}`;
}

function checkCommand(argv: readonly string[], refuse: (problem: string) => never): void {
  const [program = ""] = argv;
  const example = 'such as ["op", "read", "op://team/llm/key"]';
  if (!program.trim() || argv.some((word) => word.includes("\0")))
    refuse(`needs a program and its arguments in key_command, ${example}.`);
  if (/^[^/\\]*\S\s+\S/.test(program))
    refuse(`needs each word of key_command in quotes of its own, ${example}. No shell reads it.`);
  if (isRelativePath(program)) refuse("needs a program on PATH in key_command, or its whole path.");
}
