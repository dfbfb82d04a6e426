import { isPassthrough } from "@dragoman/core/internal";
import type { JsonObject } from "@dragoman/core/model";
import { isFoundLogin } from "../found-login";
import { readRecentModels } from "../models/recent-models";
import type { ModelLists } from "../models/refresh-lists";
import { buildCatalog } from "./catalog";
import { automaticDefault } from "./default-model";
import { defaultAtLogin } from "./login-target";
import { addsNothing, listPicks, type ModelPick, type Offer } from "./picker";
import { pickerRows } from "./picker-rows";
import { Resolver } from "./resolver";

export type { Target } from "./target";

/** All that is known of providers and models, with what is offered to the user. It never changes. */
export class Registry extends Resolver implements Offer {
  private listed: ModelPick[] | undefined;

  /** Every model to offer, each provider's best first. */
  get picks(): ModelPick[] {
    this.listed ??= listPicks(this);
    return this.listed;
  }

  /** Whether the user has to choose one. A login that was only found is no rival of a provider that they set up. */
  get hasSeveralProviders(): boolean {
    const rivals = this.usableProviders.filter((provider) => !isFoundLogin(provider) && !addsNothing(this, provider));
    return rivals.length + (this.sources.byId?.missing.size ?? 0) > 1;
  }

  /** Only the user can say which of several providers gets the prompts and the bill. */
  get defaultModel(): string | undefined {
    if (this.config.default_model !== undefined || this.hasSeveralProviders) return this.config.default_model;
    const ownPicks = this.picks.filter(({ targets: [first] }) => first && !isFoundLogin(first.provider));
    return automaticDefault(ownPicks) ?? (this.sources.byId?.missing.size ? undefined : defaultAtLogin(this));
  }

  withLists(lists: ModelLists): Registry {
    return new Registry(this.sources, this.candidates, lists, this.codexModels);
  }

  /** With Codex's own catalog entries, which are asked for only if a provider can use them. */
  async withCodexModels(read: () => Promise<JsonObject[]>): Promise<Registry> {
    const isWanted = [...this.providers.values()].some((provider) => isPassthrough(provider) && provider.isUsable);
    return isWanted ? new Registry(this.sources, this.candidates, this.lists, await read()) : this;
  }

  /** The names in Codex's picker. The usage log is read each time, since a proxy may run for weeks. */
  pickerRows(named: readonly string[] = []): string[] {
    return pickerRows(this, readRecentModels(this.env), named);
  }

  /** Codex's model catalog. `named` are models that need an entry even if no list has them. */
  catalog(
    named: readonly string[] = [],
    isForWindows: boolean = process.platform === "win32",
  ): { models: JsonObject[] } {
    return { models: buildCatalog(this, this.pickerRows(named), isForWindows) };
  }
}
