import { patchShapes } from "./patch";
import type { ShapeContext, ToolShape } from "./shape";
import { webShapes } from "./web";

export function shapesFor(context: ShapeContext): ToolShape[] {
  return [...patchShapes(context), ...webShapes(context)];
}
