import { type AnyNode, type Document, isTag, isText } from "domhandler";

/** These change how letters look, or get marks of their own, and may stand in the middle of a word or a number. */
const WITHIN_WORDS = new Set(
  "b strong i em u mark font wbr nobr abbr sup sub ins del s strike q ruby rb rt rp".split(" "),
);
/** A highlighter wraps each token, and a space would change the code. */
const CODE = ["pre", "code", "kbd", "samp", "textarea", "script", "style", "math"];
const ENDS_WORD = /[\p{L}\p{N}%]$/u;
const STARTS_WORD = /^[\p{L}\p{N}\p{Sc}]/u;

/** Puts a space where a page leaves it to its style sheet to part two words or numbers. */
export function keepApart(page: Document): void {
  let previous = "";
  // Whether an element that may be a box of its own has closed, or opened, since the previous text.
  let hasClosed = false;
  let hasOpened = false;
  const visit = (node: AnyNode): void => {
    if (isText(node) && node.data) {
      const text = node.data;
      if (needsSpace(previous, text, Number(hasClosed) + Number(hasOpened))) node.data = ` ${text}`;
      [previous, hasClosed, hasOpened] = [text, false, false];
    } else if (isTag(node) && CODE.includes(node.name)) {
      previous = "";
    } else if (isTag(node)) {
      // Cells get a bar between them.
      if (node.name === "td" || node.name === "th") previous = "";
      const mayBeBox = !WITHIN_WORDS.has(node.name) || isSameAsBefore(node);
      hasOpened ||= mayBeBox;
      node.children.forEach(visit);
      hasClosed ||= mayBeBox;
    }
  };
  page.children.forEach(visit);
}

/** Nobody makes one word of two bold parts. */
function isSameAsBefore(node: AnyNode): boolean {
  return isTag(node) && node.prev !== null && isTag(node.prev) && node.prev.name === node.name;
}

function needsSpace(left: string, right: string, edges: number): boolean {
  if (edges === 0 || !ENDS_WORD.test(left.slice(-2)) || !STARTS_WORD.test(right)) return false;
  // An animation wraps each letter or digit.
  if (left.length === 1 && right.length === 1) return false;
  // One edge alone is often a coloured part of a word, or a link before a plural's s.
  return edges === 2 || /^(?:\d[\d\p{Sc}]|\p{Ll}\p{Lu})/u.test(left.slice(-1) + right.slice(0, 1));
}
