import { type JsonObject, own } from "@dragoman/core/internal";
import type { Preset } from "@dragoman/core/model";
import type { ProviderConfig } from "../../home/config/schema";
import type { Environment } from "../../home/paths";
import type { Access, Pin } from "../../home/pins";
import { readBaseUrl } from "../base-url";
import { fillIn, isSafeTemplate, variablesIn } from "../url-template";
import { readRecord } from "./read-record";

export function createPin(access: Access, env: Environment, earlier: Pin["values"] = {}): Pin {
  const values = urlsOf(access)
    .flatMap(variablesIn)
    .map((name) => [name, env[name]?.trim() || own(earlier, name)]);
  return { access, values: Object.fromEntries(values.filter(([, value]) => value)) };
}

/** Follows the record where no key can go astray: a model may move between the pinned URLs, or change its wire. */
export function updatePin(pin: Pin, record: JsonObject, env: Environment): Pin {
  const offered = readRecord(record);
  if ("problem" in offered) return pin;
  const { access } = pin;
  const pinnedUrls = urlsOf(access);
  const followed = offered.routes.filter(({ url }) => pinnedUrls.includes(url));
  const hasSameKeys = offered.keyVariables.toSorted().join() === access.keyVariables.toSorted().join();
  if (offered.url === access.url && hasSameKeys && followed.length === offered.routes.length) {
    return createPin(offered, env, pin.values);
  }
  const moved = new Set(followed.flatMap(({ models }) => models));
  const kept = access.routes.map((route) => ({ ...route, models: route.models.filter((id) => !moved.has(id)) }));
  const routes = [...followed, ...kept.filter(({ models }) => models.length > 0)];
  return { ...createPin({ ...access, routes }, env, pin.values), offered };
}

/** The preset that a pin amounts to, or what is missing for it. */
export function presetOfPin(id: string, pin: Pin, table: ProviderConfig, env: Environment): Preset | string {
  const { access } = pin;
  const { values } = createPin(access, env, pin.values);
  const baseUrl = safeUrl(access.url, values);
  if (!baseUrl) {
    const names = variablesIn(access.url).join(" and ") || "a base_url";
    return `${id} needs ${names} set, to fill in its address ${access.url}`;
  }
  const routes = access.routes.flatMap(({ url: template, wire, models }) => {
    const url = safeUrl(template, values);
    // A route's URL is for its wire, and not for another that the user chose.
    const served = models.filter((model) => (own(table.models ?? {}, model)?.wire ?? table.wire ?? wire) === wire);
    return url && served.length > 0 ? [{ match: anyOf(served), url, settings: { wire } }] : [];
  });
  return {
    name: id,
    metadataId: id,
    baseUrl,
    keyVariables: access.keyVariables,
    settings: { wire: access.wire },
    rules: routes.map(({ match, settings }) => ({ match, settings })),
    modelUrls: routes.map(({ match, url }) => ({ match, url })),
  };
}

export function announcePin(id: string, { access }: Pin, table: ProviderConfig): string {
  return `${id} is from models.dev, and is now pinned to ${describeAccess(access, table)}.`;
}

/** What to tell the user if models.dev now says something that the pin does not allow. */
export function announceChange(id: string, { access, offered }: Pin): string | undefined {
  if (!offered) return undefined;
  return `models.dev now gives ${id} ${describeAccess(offered)}. It stays pinned to ${describeAccess(access)}. To accept the change, run \`dragoman add ${id} --repin\`.`;
}

export function describeAccess(access: Access, { env_key }: ProviderConfig = {}): string {
  const variables = env_key ?? access.keyVariables.join(" or ");
  return `${urlsOf(access).join(" and ")}, with ${variables ? `the key in ${variables}` : "no key variable"}`;
}

function safeUrl(template: string, values: Environment): string | undefined {
  const url = fillIn(template, values);
  return url && isSafeTemplate(url) ? readBaseUrl(url)?.href.replace(/\/$/, "") : undefined;
}

function urlsOf({ url, routes }: Access): string[] {
  return [...new Set([url, ...routes.map((route) => route.url)])];
}

function anyOf(names: readonly string[]): RegExp {
  return new RegExp(`^(?:${names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})$`, "i");
}
