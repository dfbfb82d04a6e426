import { useLayoutEffect } from "preact/hooks";

/** Keeps an open row of the timeline in view when a render puts more above it, as the turn's error does. */
export function useOpenRowInView(): void {
  const row = [...document.querySelectorAll(".span[open]")].find(isInView);
  const top = row?.getBoundingClientRect().top;
  useLayoutEffect(() => {
    if (row?.getBoundingClientRect().top !== top) row?.scrollIntoView({ block: "nearest" });
  });
}

function isInView(row: Element): boolean {
  const { top, bottom } = row.getBoundingClientRect();
  return top < innerHeight && bottom > (row.closest("main")?.getBoundingClientRect().top ?? 0);
}
