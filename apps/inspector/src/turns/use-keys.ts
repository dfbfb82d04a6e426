import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { currentRoute, showTurn } from "../route";
import { rowOf } from "./turn-list";

const PAGE_STEP = 10;
const STEPS_ANYWHERE = new Map([
  ["j", 1],
  ["k", -1],
]);
/** Outside the list, these keys scroll. */
const STEPS_IN_LIST = new Map([
  ["ArrowDown", 1],
  ["ArrowUp", -1],
  ["PageDown", PAGE_STEP],
  ["PageUp", -PAGE_STEP],
  ["End", Number.POSITIVE_INFINITY],
  ["Home", Number.NEGATIVE_INFINITY],
]);

/** Moves through the listed turns, into the detail with Enter, and back with Escape. */
export function useKeys(listedIds: readonly string[], detail: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const handle = (event: KeyboardEvent): void => {
      const { key } = event;
      const target = event.target as HTMLElement;
      if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
      if (target.matches("input[type=search], select")) return;
      // Read from the address, because keys can come faster than the page is drawn.
      const [, selectedId = ""] = currentRoute();
      const isInList = target.matches(".row");
      const step = STEPS_ANYWHERE.get(key) ?? (isInList ? STEPS_IN_LIST.get(key) : undefined);
      if (step !== undefined) {
        event.preventDefault();
        const next = listedIds[Math.max(0, Math.min(listedIds.length - 1, listedIds.indexOf(selectedId) + step))];
        if (next) showTurn(next);
        rowOf(next)?.focus({ preventScroll: true });
        rowOf(next)?.scrollIntoView({ block: "nearest" });
      } else if (key === "Enter" && (isInList || target === document.body)) {
        event.preventDefault();
        if (isInList) target.click();
        detail.current?.focus();
      } else if (key === "Escape") {
        (rowOf(selectedId) ?? rowOf(listedIds[0]))?.focus();
      }
    };
    addEventListener("keydown", handle);
    return () => removeEventListener("keydown", handle);
  }, [listedIds, detail]);
}
