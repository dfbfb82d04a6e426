import type { Preset } from "@dragoman/core";
import type { Environment } from "../home/paths";
import { readVariable, withVariables } from "../home/variables";
import { isLoopback } from "./base-url";
import { fillIn } from "./url-template";

export type SignIn = NonNullable<Preset["cloud"]>["signIn"];

/** What the variables say of each part of a cloud's address, or else its usual value. */
export function urlParts(preset: Preset | undefined, env: Environment): Record<string, string | undefined> {
  const parts = Object.entries(preset?.cloud?.parts ?? {}).map(([name, { variables = [], usual }]) => {
    const given = readVariable(env, name, ...variables);
    return [name, given?.toLowerCase() ?? usual];
  });
  return Object.fromEntries(parts);
}

/** A preset's URL for the account that these variables name. Nothing if a part is missing or is not a plain name. */
export function presetAddress(preset: Preset | undefined, env: Environment): string | undefined {
  const values = withVariables(env, urlParts(preset, env));
  const other = preset?.cloud?.otherUrls?.find(({ part, match }) => match.test(values[part] ?? ""));
  return fillIn(other?.url ?? preset?.baseUrl ?? "", values);
}

/** The preset's sign-in, if its token may go to all of these. */
export function signInAt(preset: Preset | undefined, urls: readonly URL[]): SignIn | undefined {
  const cloud = preset?.cloud;
  const isTrusted = ({ protocol, hostname }: URL): boolean =>
    isLoopback(hostname) || (protocol === "https:" && cloud?.hosts.test(hostname) === true);
  return urls.every(isTrusted) ? cloud?.signIn : undefined;
}

/** Whether a model belongs in the list of a provider at this URL, which holds its region. */
export function isServed(preset: Preset | undefined, baseUrl: URL, model: string): boolean {
  return (preset?.cloud?.served ?? []).every(({ models, at }) => !models.test(model) || at.test(baseUrl.href));
}

/** The region that a key is signed for. A gateway's URL names none. */
export function signingRegion(preset: Preset | undefined, { hostname }: URL, env: Environment): string | undefined {
  const variable = preset?.cloud?.signIn.signsFor?.regionVariable;
  if (!variable) return undefined;
  return /\.([a-z]+(?:-[a-z]+)+-\d+)\./.exec(hostname)?.[1] ?? urlParts(preset, env)[variable] ?? "";
}
