import { isScriptTool } from "../script";
import { EDIT } from "./edit";
import { fileShape } from "./file-shape";
import { isPatchTool, patchShapes } from "./patch";
import { READ } from "./read";
import type { ShapeContext, ToolShape } from "./shape";
import { webShapes } from "./web";
import { WRITE } from "./write";

export const FILE_TOOLS = [READ, EDIT, WRITE];

export function shapesFor(context: ShapeContext): ToolShape[] {
  return [...editingShapes(context), ...webShapes(context)];
}

function editingShapes(context: ShapeContext): ToolShape[] {
  const { declared, editing } = context;
  const script = declared.find(isScriptTool);
  // A reviewer has no patch tool. In a script, the older shell tool cuts its output far too soon.
  const patch = declared.find(isPatchTool);
  const hasShell = declared.some(({ namespace, name }) => !namespace && name === "exec_command");
  if (!editing?.usesScripts || !script || !patch || !hasShell) return patchShapes(context);
  const host = { ...editing, script, patch, lastCalls: editing.keepsOrder ? undefined : new Map() };
  const files = FILE_TOOLS.map((tool) => fileShape(tool, host, declared));
  return [...files, ...patchShapes(context).map((shape) => ({ ...shape, isListed: false }))];
}
