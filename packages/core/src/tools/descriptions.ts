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

/** Codex's own text tells the model to send no JSON, which is wrong once the tool is a function. */
export function freeformDescription(description: string, grammar: string): string {
  const format = grammar && `\n\nThat text must match this grammar:\n${grammar}`;
  return `${description}\n\nCall this tool with a JSON object. Its raw text goes in the string "input".${format}`;
}
