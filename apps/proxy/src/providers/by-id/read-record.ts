import { asArray, asObject, asString, type JsonObject, own } from "@dragoman/core/internal";
import type { Access } from "../../home/pins";
import { wireWith } from "../models/models-dev";
import { isSafeTemplate, variablesIn } from "../url-template";

/** Client libraries whose record gives no URL, or one that only they speak, and their hosts' Chat Completions. */
const CHAT_URLS: Readonly<Record<string, string>> = {
  "@ai-sdk/cohere": "https://api.cohere.ai/compatibility/v1",
  "@ai-sdk/deepinfra": "https://api.deepinfra.com/v1/openai",
  "@ai-sdk/perplexity": "https://api.perplexity.ai",
  "@aihubmix/ai-sdk-provider": "https://aihubmix.com/v1",
  "@saladtechnologies-oss/ai-sdk-provider": "https://ai.salad.cloud/v1",
  "ai-gateway-provider": `https://gateway.ai.cloudflare.com/v1/\${CLOUDFLARE_ACCOUNT_ID}/\${CLOUDFLARE_GATEWAY_ID}/compat`,
  "merge-gateway-ai-sdk-provider": "https://api-gateway.merge.dev/v1/openai",
  "venice-ai-sdk-provider": "https://api.venice.ai/api/v1",
};

const NAMES_A_SECRET = /(?:KEY|TOKEN|SECRET|PASSWORD|_PAT)$/i;

/** How a record of models.dev says to reach its provider, or why that cannot be used. */
export function readRecord(record: JsonObject): Access | { problem: string } {
  const chatUrl = own(CHAT_URLS, asString(record.npm));
  const url = chatUrl ?? tidy(record.api);
  if (!url) return { problem: "models.dev gives no address for it" };
  if (!isUsableUrl(url)) return { problem: "its address at models.dev is not a plain https:// URL" };
  const wire = wireWith("modelsDevPackage", record.npm) ?? "chat";
  const routes = chatUrl ? [] : readRoutes(record, { url, wire });
  const inUrls = [url, ...routes.map((route) => route.url)].flatMap(variablesIn);
  const names = asArray(record.env)
    .map((name) => asString(name))
    .filter((name) => /^\w+$/.test(name) && !inUrls.includes(name));
  // Beside the key, a record may list a region or a project.
  const keyVariables = names.length > 1 ? names.filter((name) => NAMES_A_SECRET.test(name)) : names;
  if (names.length > 0 && keyVariables.length === 0) {
    return { problem: "models.dev does not say which variable holds its key" };
  }
  return { url, wire, keyVariables, routes };
}

function readRoutes(record: JsonObject, usual: Pick<Access, "url" | "wire">): Access["routes"] {
  const routes = new Map<string, Access["routes"][number]>();
  for (const [model, fields] of Object.entries(asObject(record.models))) {
    const { provider, tool_call } = asObject(fields);
    const { npm, shape, api } = asObject(provider);
    const url = tidy(api) || usual.url;
    const wireOfPackage = npm === undefined ? usual.wire : (wireWith("modelsDevPackage", npm) ?? "chat");
    const wire = wireWith("modelsDevShape", shape) ?? wireOfPackage;
    // Models for pictures and speech have hosts of their own, which need never get the key.
    if (tool_call === false || !isUsableUrl(url) || (url === usual.url && wire === usual.wire)) continue;
    const route = routes.get(`${wire} ${url}`) ?? { url, wire, models: [] };
    route.models.push(model);
    routes.set(`${wire} ${url}`, route);
  }
  return [...routes.values()];
}

function isUsableUrl(template: string): boolean {
  return isSafeTemplate(template) && !variablesIn(template).some((name) => NAMES_A_SECRET.test(name));
}

function tidy(url: unknown): string {
  return asString(url).trim().replace(/\/$/, "");
}
