import type { Sources } from "../provider";

const USUAL_URL = "https://models.dev/api.json";

/** Nothing if the user has turned models.dev off. */
export function databaseUrl({ config }: Pick<Sources, "config">): string | undefined {
  const url = config.models_dev_url ?? USUAL_URL;
  return URL.canParse(url) ? url : undefined;
}
