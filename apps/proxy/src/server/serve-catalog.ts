import { createHash } from "node:crypto";
import type { JsonObject } from "@dragoman/core";
import type { Registry } from "../registry/registry";

/** Codex's catalog for `GET /v1/models`. */
export class CatalogEndpoint {
  private readonly tags = new WeakMap<Registry, string>();
  private hasServed = false;

  constructor(private readonly readCodexModels: () => Promise<JsonObject[]>) {}

  async body(registry: Registry): Promise<{ models: JsonObject[] }> {
    this.hasServed = true;
    return (await registry.withCodexModels(this.readCodexModels)).catalog();
  }

  /** Changes when the models do. Nothing until a client has fetched the catalog, because only then can it be stale. */
  tag(registry: Registry): string | undefined {
    if (!this.hasServed) return undefined;
    let tag = this.tags.get(registry);
    if (!tag) {
      const models = registry.picks.map(({ slug, targets }) => [slug, targets[0]?.profile.context_window]);
      tag = `"${createHash("sha256")
        .update(JSON.stringify([registry.config, models]))
        .digest("hex")
        .slice(0, 16)}"`;
      this.tags.set(registry, tag);
    }
    return tag;
  }
}
