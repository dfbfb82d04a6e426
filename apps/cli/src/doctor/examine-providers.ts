import { statSync } from "node:fs";
import {
  dragomanPaths,
  keyVariableOf,
  noticesById,
  type Provider,
  probeProvider,
  type Registry,
} from "@dragoman/proxy";
import { hasLogin } from "../codex/ask-for-login";
import { accessAdvice } from "../providers/refused-key";
import { examineModels } from "./examine-models";
import { type Finding, ok, problem, warning } from "./finding";

export async function examineProviders(registry: Registry): Promise<Finding[]> {
  const { providers, env } = registry;
  const byId = noticesById(registry.sources).map((line) =>
    problem("Providers", line, "Then run `dragoman doctor` again."),
  );
  if (providers.size === 0) return [...byId, problem("Providers", "None is set up.", "Run `dragoman add`.")];
  const reach = await Promise.all([...providers.values()].map((provider) => examineProvider(provider, env)));
  const headers = [...providers.values()].flatMap(examineHeaders);
  return [...examineKeyFiles(env), ...byId, ...reach, ...headers, ...examineModels(registry)];
}

async function examineProvider(provider: Provider, env: NodeJS.ProcessEnv): Promise<Finding> {
  const { id, baseUrl, keyVariables } = provider;
  if (provider.usesLogin) {
    if (await hasLogin(env)) return ok(id, "Codex has a ChatGPT login. It was not tried.");
    return warning(
      id,
      "Codex has no ChatGPT login.",
      `Run \`codex login\`, or \`dragoman remove ${id}\` to hide its models.`,
    );
  }
  if (!provider.isUsable)
    return problem(id, "It has no key.", `Run \`dragoman add ${id}\`, or set ${keyVariables[0]}.`);
  const command = provider.key ? undefined : provider.keyCommand;
  const source = command ? "its key command" : (keyVariableOf(provider, env) ?? (provider.key && "the key file"));
  const { verdict, detail } = await probeProvider(provider, env);
  if (verdict === "ok") return ok(id, `${baseUrl.host} answers${source ? `, with the key from ${source}` : ""}.`);
  if (verdict === "no_key")
    return problem(id, `Its key command gave no key (${detail}).`, "Run it in a terminal, and sign in if it asks.");
  if (verdict === "no_credit")
    return problem(
      id,
      `The account has no quota or credit left (${detail}).`,
      "Top it up, or wait for its limit to reset.",
    );
  if (verdict === "forbidden") return problem(id, `${baseUrl.host} denied access (${detail}).`, accessAdvice(provider));
  if (verdict === "bad_key") {
    return problem(
      id,
      `It refused ${source ? `the key from ${source}` : "a call with no key"} (${detail}).`,
      command
        ? "Check the account that the command is signed in to."
        : `Run \`dragoman add ${id}\` with a valid key, and unset any old variable.`,
    );
  }
  if (verdict === "not_found")
    return problem(
      id,
      `${baseUrl.host} has no ${provider.wire} endpoint there (${detail}).`,
      "Check base_url and wire.",
    );
  const fix = provider.preset?.isLocal ? "Start the server." : "Check base_url, your network and HTTPS_PROXY.";
  return problem(id, `${baseUrl.host} cannot be reached (${detail}).`, fix);
}

/** A preset's own variables are optional, so only those that the config names count. */
function examineHeaders({ id, headers, preset }: Provider): Finding[] {
  const optional = Object.values(preset?.envHeaders ?? {});
  return Object.entries(headers.variables)
    .filter(([variable, value]) => !value && !optional.includes(variable))
    .map(([variable]) =>
      warning(
        id,
        "A variable in env_http_headers is not set, so its header is not sent.",
        `Set ${shownName(variable)}.`,
      ),
    );
}

/** A secret that was written in place of a name is seldom all capitals. */
function shownName(variable: string): string {
  return /^[A-Z_][A-Z\d_]*$/.test(variable) ? variable : "that variable";
}

function examineKeyFiles(env: NodeJS.ProcessEnv): Finding[] {
  const { keys, token } = dragomanPaths(env);
  // Windows has no such permission bits.
  const isOpen = (path: string): boolean =>
    process.platform !== "win32" && ((statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077) !== 0;
  return [keys, token]
    .filter(isOpen)
    .map((path) => problem("Keys", `Other users can read ${path}.`, "Give it mode 600 with chmod."));
}
