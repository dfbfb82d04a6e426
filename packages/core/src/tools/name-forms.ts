// A model knows a tool as `namespace__name`, or by a short alias of that. Codex knows neither form.

/** Ours, or that of Codex 0.144. Nine letters alone are taken for a hash only in a name that is as long as any can be. */
const HASH = /(?<=[^_])_(?:(?=[a-z]*\d)[a-z\d]{9}|[a-f\d]{12})$|(?<=^.{53,54})_[a-z]{9}$/;
const JOINT = /__|[.:/]/;
export const INVENTED_PREFIX: RegExp = /^(?:functions?|default(?:_api)?|tools?)(?:[.:/]|__)/;

export interface Named {
  namespace: string;
  name: string;
}

export function hasHash(name: string): boolean {
  return HASH.test(name);
}

/**
 * Regular expressions for the full names that `name` may stand for, the best first: a tool or a namespace in any
 * spelling, and then a name that was cut short.
 */
export function patternsFor(name: string): string[] {
  const spell = (text: string): string => wordsIn(text).join("[\\W_]+");
  const whole = name.replace(INVENTED_PREFIX, "");
  const exact = `(?:^|__)_?${spell(whole)}(?:$|__)`;
  const parts = whole.replace(HASH, "").split(JOINT).map(spell).filter(Boolean);
  // Only a name with a hash may have lost the end of its namespace. Otherwise that would be another server.
  if (hasHash(whole)) return [exact, `(?:^|__)_?${parts.join(".*___?")}`];
  return parts.length > 1 ? [exact, `(?:^|__)${parts.join("___?")}`] : [exact];
}

export function toolsNamed<Tool extends Named>(name: string, tools: readonly Tool[]): Tool[] {
  const patterns = patternsFor(name).map((source) => new RegExp(source, "i"));
  const matches = patterns.map((pattern) => tools.filter((tool) => pattern.test(fullName(tool))));
  return matches.find((each) => each.length > 0) ?? [];
}

/**
 * The words by which Codex's index finds this name. To the index, `a_b` is one word, and it holds a tool's own name,
 * its server's, and namespace and name with nothing between them.
 */
export function indexWordsFor(name: string): string[] {
  const whole = name.replace(INVENTED_PREFIX, "");
  const forms = [...new Set([whole, whole.replace(HASH, "")])];
  return forms.flatMap((form) => {
    const joints = [...form.matchAll(new RegExp(JOINT.test(form) ? JOINT : /[_-]/, "g"))];
    const tails = joints.map((joint) => form.slice(joint.index + joint[0].length));
    const fused = joints.map((joint, at) => form.slice(0, joint.index) + tails[at]);
    return [...fused, ...tails, ...form.split(JOINT), ...wordsIn(form)].filter((word) => word !== "mcp");
  });
}

export function wordsIn(name: string): string[] {
  return name.match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function fullName({ namespace, name }: Named): string {
  return namespace ? `${namespace}__${name}` : name;
}
