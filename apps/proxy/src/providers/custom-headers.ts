import type { Preset } from "@dragoman/core";
import type { ProviderConfig } from "../home/config/schema";
import { isVariableName } from "../home/variables";
import { findKey } from "./find-key";
import type { CustomHeaders, Sources } from "./provider";

export const NO_HEADERS: CustomHeaders = { values: {}, variables: {}, secrets: [] };

type HeaderTables = Pick<ProviderConfig, "http_headers" | "env_http_headers">;

const NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const VALUE = /^[\t -~]*$/;
/** These describe the body or the connection, so another value would break the call or send it to another site. */
const RESERVED = /^(?:host|content-(?:length|type|encoding)|transfer-encoding|connection|keep-alive|upgrade|expect)$/;
/** A list of features. The user's join those that a request needs, and are no secret. */
const FEATURE_LIST = /-beta$/;

/** The name under which the key file holds a header's variable, for a proxy that sees no variables. */
export function headerKeyName(id: string, variable: string): string {
  return `${id}$${variable}`.toLowerCase();
}

export function isHeaderKeyName(name: string, id?: string): boolean {
  return id === undefined ? name.includes("$") : name.startsWith(headerKeyName(id, ""));
}

/** As in Codex, a variable wins over a fixed value, and one that is unset or blank adds nothing. */
export function readCustomHeaders(
  id: string,
  tables: HeaderTables,
  preset: Pick<Preset, "headers" | "envHeaders">,
  sources: Sources,
  refuse: (problem: string) => never,
): CustomHeaders {
  const variables: Record<string, string | undefined> = {};
  const readHeader = ([name, variable]: [string, string]): [string, string][] => {
    if (!isVariableName(variable)) refuse(`needs a variable's name for ${name} in env_http_headers, not a value.`);
    const { key: value } = findKey({ storedAs: headerKeyName(id, variable), named: variable }, sources);
    variables[variable] = value;
    if (value && !VALUE.test(value)) refuse(`needs one line of ASCII in the variable for its header ${name}.`);
    return value ? [[name, value]] : [];
  };
  const entriesOf = (key: keyof HeaderTables): [string, string][] => checkedEntries(key, tables[key] ?? {}, refuse);
  const confidential = [
    ...Object.entries(preset.envHeaders ?? {}).flatMap(readHeader),
    ...entriesOf("http_headers"),
    ...entriesOf("env_http_headers").flatMap(readHeader),
  ];
  const values = mergeHeaders(preset.headers ?? {}, ...confidential.map(([name, value]) => ({ [name]: value })));
  // A host may echo `Bearer TOKEN` without its first word.
  const secrets = confidential
    .filter(([name]) => !FEATURE_LIST.test(name))
    .flatMap(([, value]) => [value, value.replace(/^\w+ +/, "")]);
  return { values, variables, secrets: [...new Set(secrets)] };
}

/** A later header replaces an earlier one in any letter case, but lists of features are joined. */
export function mergeHeaders(...layers: readonly Readonly<Record<string, string>>[]): Record<string, string> {
  const merged = new Map<string, string>();
  for (const layer of layers) {
    for (const [given, value] of Object.entries(layer)) {
      const name = given.toLowerCase();
      const earlier = FEATURE_LIST.test(name) ? merged.get(name) : undefined;
      const features = earlier && `${earlier},${value}`.split(",").map((feature) => feature.trim());
      merged.set(name, features ? [...new Set(features)].filter(Boolean).join(",") : value);
    }
  }
  return Object.fromEntries(merged);
}

function checkedEntries(
  key: keyof HeaderTables,
  table: Readonly<Record<string, string>>,
  refuse: (problem: string) => never,
): [string, string][] {
  const seen = new Set<string>();
  return Object.entries(table).map(([given, value], at) => {
    const name = given.trim().toLowerCase();
    // A whole header may have been pasted as the name, so it is not quoted.
    if (!NAME.test(name)) refuse(`has a bad name in entry ${at + 1} of ${key}. Write it as "X-Name" = "…".`);
    if (RESERVED.test(name)) refuse(`cannot set ${name} in ${key}, because Dragoman sets it for each call.`);
    if (seen.has(name)) refuse(`has ${name} twice in ${key}, in different letter case.`);
    if (!VALUE.test(value.trim())) refuse(`needs one line of ASCII for ${name} in ${key}.`);
    seen.add(name);
    return [name, value.trim()];
  });
}
