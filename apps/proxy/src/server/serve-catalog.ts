import { createHash } from "node:crypto";
import { asString, type CodexProgram, readableBy } from "@dragoman/core/internal";
import { catalogEntry, type JsonObject, resolveProfile } from "@dragoman/core/model";
import { nameAtLogin } from "../providers/registry/login-target";
import type { Registry } from "../providers/registry/registry";
import { UNCHOSEN_MODEL } from "../providers/registry/resolver";

/** Codex reads `models`, and OpenAI's client libraries read `data`. */
interface ModelsReply {
  object: "list";
  data: JsonObject[];
  models: JsonObject[];
}

/** Answers `GET /v1/models`. */
export class CatalogEndpoint {
  private readonly tags = new WeakMap<Registry, string>();

  constructor(
    private readonly readCodexModels: () => Promise<JsonObject[]>,
    private readonly mayLackModel: () => boolean,
    private hasServed = false,
  ) {}

  async body(registry: Registry, { version, isOnWindows }: CodexProgram): Promise<ModelsReply> {
    this.hasServed = true;
    const catalog = (await registry.withCodexModels(this.readCodexModels)).catalog([], isOnWindows);
    // OpenAI's entries come from this machine's Codex, which may be newer than the one that asks.
    const models = catalog.models.map((entry) => readableBy(version, entry));
    // A Codex whose config names no model takes the first on offer, and only the user may choose between providers.
    const needsChoice =
      registry.usableProviders.length > 1 && registry.defaultModel === undefined && this.mayLackModel();
    const data = models.map((entry) => listEntry(asString(entry.slug), registry));
    return {
      object: "list",
      data,
      models: [...(needsChoice ? [unchosenEntry(isOnWindows)] : []), ...models, ...bareEntries(models, registry)],
    };
  }

  /** Changes when the models do. Nothing until a client has fetched the catalog, because only then can it be stale. */
  tag(registry: Registry): string | undefined {
    if (!this.hasServed) return undefined;
    let tag = this.tags.get(registry);
    if (!tag) {
      const models = registry.picks.map(({ slug, targets }) => [slug, targets[0]?.profile.context_window]);
      const digest = createHash("sha256")
        .update(JSON.stringify([registry.config, models]))
        .digest("hex");
      tag = `"${digest.slice(0, 16)}"`;
      this.tags.set(registry, tag);
    }
    return tag;
  }
}

/** Plain `codex -m gpt-5.5` looks for that very name, and without an entry would lose the model's prompt and tools. */
function bareEntries(models: readonly JsonObject[], registry: Registry): JsonObject[] {
  return models.flatMap((entry) => {
    const slug = asString(entry.slug).replace(/^[^/]*\//, "");
    const isAlias = slug !== entry.slug && nameAtLogin(registry, slug) === entry.slug;
    const reviewer = registry.config.roles?.review ?? slug;
    return isAlias
      ? [{ ...entry, slug, display_name: slug, visibility: "hide", auto_review_model_override: reviewer }]
      : [];
  });
}

/** A route has no one provider, so it is Dragoman's. */
function listEntry(id: string, registry: Registry): JsonObject {
  const targets = registry.tryResolve(id);
  const only = targets.length === 1 ? targets[0] : undefined;
  const releasedAt = only?.facts.find((facts) => facts.releasedAt)?.releasedAt ?? 0;
  return { id, object: "model", created: Math.floor(releasedAt / 1000), owned_by: only?.provider.id ?? "dragoman" };
}

function unchosenEntry(isForWindows: boolean): JsonObject {
  const [provider = "", model = ""] = UNCHOSEN_MODEL.split("/");
  const description = "Not a model. Pick another, or set default_model in Dragoman's config";
  const listing = { slug: UNCHOSEN_MODEL, priority: -1, isHidden: false, isForWindows, description };
  return catalogEntry(resolveProfile(provider, model, {}), listing);
}
