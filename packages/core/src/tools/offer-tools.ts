import { asString } from "../json/values";
import type { Services } from "../model/services";
import type { Declaration } from "./collect";
import { isWebRun } from "./shapes/web";

export const IMAGE_NAMESPACE = "image_gen";

/** In code mode, the description of `exec` has a section for each tool that a script can call. */
const NESTED_VIEW_IMAGE = /^### `view_image`\n[\s\S]*?(?=^#{2,3} |(?![\s\S]))/m;

/** Codex's tools, without those that could only fail. */
export function offerTools(declared: readonly Declaration[], services: Services): Declaration[] {
  return declared.flatMap((tool): Declaration[] => {
    if (isWebRun(tool)) return services.search ? [tool] : [];
    if (tool.namespace === IMAGE_NAMESPACE) return services.pictures ? [tool] : [];
    if (services.sight || tool.namespace) return [tool];
    if (tool.name === "view_image") return [];
    if (tool.name !== "exec") return [tool];
    const description = asString(tool.source.description).replace(NESTED_VIEW_IMAGE, "");
    return [{ ...tool, source: { ...tool.source, description } }];
  });
}
