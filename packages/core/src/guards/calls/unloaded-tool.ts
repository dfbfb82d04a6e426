// Only Codex knows which tools it keeps out of sight, so a call to an unknown name becomes a search for that name.
import { asObject, type JsonObject } from "../../json/values";
import type { ModelCall } from "../../model/events";
import { patternsFor, wordsIn } from "../../tools/name-forms";
import { widenSearch } from "../../tools/search-by-name";
import { argumentsCarrying, scriptCarrying, storedCall } from "../../tools/stored-call";
import type { Conventions, Run } from "./conventions";
import type { Rejection } from "./explanations";

const FIND_IN_SCRIPT = `const found = call.patterns
  .map((source) => ALL_TOOLS.filter(({ name }) => new RegExp(source, "i").test(name)))
  .find((each) => each.length > 0);
if (!found) text(call.error);
for (const { name, description } of found?.slice(0, 8) ?? []) {
  text(\`Not run: call \${name} from a script in exec, as text(await tools.\${name}(…)).\\n\${description}\\n\`);
}`;

/** The tool itself does not run, because the model has not been shown what it takes. */
export function findUnloaded(
  { error, unloaded: wanted = "" }: Rejection,
  call: ModelCall,
  args: JsonObject,
  { table, script, defersTools }: Conventions,
): Run | undefined {
  if (wordsIn(wanted).length === 0) return undefined;
  const name = wanted.replace(/[^\w-]/g, "_").replace(/^(?![A-Za-z_])/, "_");
  const stored = { ...storedCall(call, { name: name.slice(0, 64), args }), wanted, error };
  const { search } = table;
  const takesWords = asObject(asObject(search?.source.parameters).properties).query !== undefined;
  const widened = takesWords && widenSearch({ query: `select:${wanted}` }, table.sources);
  if (search && widened) return { type: "run", tool: search, payload: argumentsCarrying(stored, widened) };
  if (!script || !defersTools) return undefined;
  return {
    type: "run",
    tool: script,
    payload: scriptCarrying(stored, FIND_IN_SCRIPT, { patterns: patternsFor(wanted) }),
  };
}
