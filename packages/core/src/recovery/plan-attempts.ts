import type { Change } from "./plain-forms";

/** Each of these is worth an attempt of its own, more than any sum of changes is. */
const DEAR_KINDS: ReadonlySet<Change["kind"]> = new Set(["cache", "effort", "fewer images", "images"]);

interface Plan {
  /** One change each, until neighbours have to share. */
  groups: Change[][];
  /** Many changes together, but not all. The most worthwhile comes first. */
  sums: Change[][];
}

/** Which changes to try in each of at most `slots` attempts: each alone, the cheapest first, and then all together. */
export function planAttempts(changes: readonly Change[], slots: number): Change[][] {
  const all = changes.filter((change) => !change.isAlternative);
  if (slots <= 0 || changes.length === 0) return [];
  if (slots === 1) return [all.length > 0 ? all : [...changes]];

  const last = all.length > 1 ? [all] : [];
  let plan: Plan = { groups: changes.map((change) => [change]), sums: partialSums(changes, all) };
  while (plan.groups.length + plan.sums.length + last.length > slots) plan = withOneFewer(plan);
  const attempts = [...plan.groups, ...plan.sums.toSorted((one, other) => one.length - other.length)];
  const isLastResort = (attempt: Change[]): boolean => attempt.some((change) => change.isLastResort);
  return [...attempts.filter((each) => !isLastResort(each)), ...attempts.filter(isLastResort), ...last];
}

/** Saves one attempt, in the way that gives up least. */
function withOneFewer({ groups, sums }: Plan): Plan {
  const merge = (at: number): Plan => ({ groups: groups.toSpliced(at, 2, pairAt(groups, at)), sums });
  const alike = groups.findIndex((group, at) => group[0]?.kind === groups[at + 1]?.[0]?.kind);
  if (groups[alike]?.[0]?.kind === "hint") return merge(alike);
  if (sums.length > 1) return { groups, sums: sums.slice(0, -1) };
  if (alike >= 0) return merge(alike);
  const cheap = smallestCheapPair(groups);
  if (cheap !== undefined) return merge(cheap);
  return sums.length > 0 ? { groups, sums: [] } : merge(0);
}

function pairAt(groups: readonly Change[][], at: number): Change[] {
  return groups.slice(at, at + 2).flat();
}

/** Where the two neighbours with the fewest changes are, of those that have no dear one. */
function smallestCheapPair(groups: readonly Change[][]): number | undefined {
  const pairs = groups.slice(1).map((_, at) => ({ at, changes: pairAt(groups, at) }));
  const cheap = pairs.filter(({ changes }) => !changes.some(({ kind }) => DEAR_KINDS.has(kind)));
  return cheap.toSorted((one, other) => one.changes.length - other.changes.length)[0]?.at;
}

/** The first is the only way past a host that needs an alternative and something else. */
function partialSums(changes: readonly Change[], all: Change[]): Change[][] {
  const withAlternatives = changes.filter((change) => !change.isOftenRefused);
  const sums = [
    withAlternatives.filter((change) => !change.isLastResort),
    all.filter((change) => !change.isLastResort),
    withAlternatives,
  ];
  const isNew = (sum: Change[], at: number): boolean =>
    [all, ...sums.slice(0, at)].every((earlier) => !haveSameChanges(earlier, sum));
  return sums.filter((sum, at) => sum.length > 1 && isNew(sum, at));
}

function haveSameChanges(one: readonly Change[], other: readonly Change[]): boolean {
  return one.length === other.length && one.every((change) => other.includes(change));
}
