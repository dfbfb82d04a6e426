import { asString } from "../../json/values";
import { textContent, textOf } from "../../model/conversation";
import { type Declaration, namespaceOf } from "../collect";
import { isScriptTool, nestedSections, scriptCalling, stringPassedTo } from "../script";
import type { ShapeContext, ToolShape } from "./shape";

const NAME = "apply_patch";

/** Codex gives the patch format only as a grammar, which a plain function cannot carry. */
export const PATCH_SYNTAX = `A patch looks like this, and may hold any number of file sections:

*** Begin Patch
*** Add File: docs/new.md
+Every line of a new file starts with a plus.
*** Update File: src/app.py
@@
 def greet(name):
     message = build(name)
-    print(message)
+    log.info(message)
     return message
*** Delete File: src/old.py
*** End Patch

- It is not a unified diff: no line numbers, no ---/+++ headers, no code fence.
- In an update, each hunk starts with a line that is just @@. Each line then starts with a space (unchanged), - (removed) or + (added).
- Give about three unchanged lines around each change, copied exactly, and put hunks in file order. A hunk of only + lines goes to the end of the file.
- A hunk matches whole lines, even if their indentation differs. It changes only the first match, and reports success even if there are others.
- So if those lines may occur more than once, give more of them, or put one whole line from further up after the @@, as in "@@ class Greeter:". The hunk is looked for below that line, so never repeat it in the hunk.
- Name each file once. "*** Add File:" on a file that exists replaces it.
- To rename, put "*** Move to: new/path" right after the "*** Update File:" line, and give at least one hunk.
- Paths are relative to the working directory.`;

export const PATCH_DESCRIPTION = `Creates, edits, renames and deletes files. Pass the whole patch as the string "input".\n\n${PATCH_SYNTAX}`;

export function isPatchTool(tool: Declaration): boolean {
  return tool.kind === "custom" && !tool.namespace && tool.name === NAME;
}

/** A patch may come in a call to the shell or to `exec` too, so the guard finds and mends it before it gets here. */
export function patchShapes({ declared }: ShapeContext): ToolShape[] {
  const own = declared.find((tool) => !tool.namespace && tool.name === NAME);
  if (own) return isPatchTool(own) ? [directPatch(own)] : [];
  const script = declared.find(isScriptTool);
  return script && nestedSections(script).has(NAME) ? [nestedPatch(script)] : [];
}

function directPatch(tool: Declaration): ToolShape {
  return {
    declaration: { ...tool, source: { description: PATCH_DESCRIPTION } },
    isListed: true,
    replaces: [tool],
    toCodex: ({ input }) => ({ type: "run", tool, text: asString(input) }),
  };
}

/** Code mode keeps the tool inside `exec`. There a model would write a JavaScript string, which loses backslashes. */
function nestedPatch(script: Declaration): ToolShape {
  return {
    declaration: { kind: "custom", namespace: "", name: NAME, source: { description: PATCH_DESCRIPTION }, about: "" },
    isListed: true,
    replaces: [],
    toCodex: ({ input }) => ({ type: "run", tool: script, text: scriptCalling(NAME, input) }),
    fromCodex(item, result) {
      const isScript = item.name === script.name && !namespaceOf(item.namespace);
      const input = isScript ? stringPassedTo(NAME, asString(item.input)) : undefined;
      if (input === undefined) return undefined;
      const call = { arguments: JSON.stringify({ input }) };
      // Inside a script, a patch that succeeds prints only `{}`.
      const isApplied = textOf(result).startsWith("Script completed");
      return isApplied ? { ...call, result: [...result, ...textContent("The patch was applied.")] } : call;
    },
  };
}
