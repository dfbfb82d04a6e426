const LINE_PIXELS = 40;
/** A little of the last screenful stays in view. */
const PAGE_SHARE = 0.875;

const DISTANCES = new Map<string, (view: HTMLElement) => number>([
  ["ArrowDown", () => LINE_PIXELS],
  ["ArrowUp", () => -LINE_PIXELS],
  ["PageDown", (view) => view.clientHeight * PAGE_SHARE],
  ["PageUp", (view) => -view.clientHeight * PAGE_SHARE],
  ["End", (view) => view.scrollHeight],
  ["Home", (view) => -view.scrollHeight],
]);

/** The view scrolls under a fixed header, so a browser's own keys would reach it only while it has the focus. */
export function scrollView(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key === " " ? (event.shiftKey ? "PageUp" : "PageDown") : event.key;
  const distance = DISTANCES.get(key);
  const view = document.querySelector("main");
  if (!distance || !view || takesKey(event.target as HTMLElement, event.key)) return;
  event.preventDefault();
  view.scrollBy(0, distance(view));
}

function takesKey(target: HTMLElement, key: string): boolean {
  if (target.matches("input:not([type=checkbox]), select")) return !key.startsWith("Page");
  if (target.matches("input, button") && key === " ") return true;
  return target.closest("main, .rows") !== null;
}
