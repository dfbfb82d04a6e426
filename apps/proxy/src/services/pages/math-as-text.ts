import { type AnyNode, isTag } from "domhandler";
import { DomUtils } from "htmlparser2";

/** MathML's elements whose meaning lies in where their parts stand. A digit is the part with that index. */
const LAYOUTS = new Map([
  ["msup", "0^1"],
  ["mover", "0^1"],
  ["msub", "0_1"],
  ["munder", "0_1"],
  ["msubsup", "0_1^2"],
  ["munderover", "0_1^2"],
  ["mfrac", "(0/1)"],
  ["mroot", "0^(#/1)"],
]);
const SEPARATORS = new Map([
  ["mtable", "; "],
  ["mtr", ", "],
  ["mfenced", ", "],
]);

/** A formula on one line: as its author wrote it, if the page says. */
export function mathAsText(node: AnyNode): string {
  if (!isTag(node)) return DomUtils.textContent(node).trim();
  const { name, attribs, children } = node;
  const elements = children.filter(isTag);
  const source = elements.find((each) => each.name === "annotation" && /tex/i.test(each.attribs.encoding ?? ""));
  const written = attribs.alttext ?? (source && DomUtils.textContent(source));
  if (written) return written;
  if (name.startsWith("annotation")) return "";
  const parts = (elements.length > 0 ? elements : children).map(mathAsText).filter(Boolean);
  const layout = LAYOUTS.get(name);
  if (layout) return layout.replace(/[\d#]/g, (index) => (index === "#" ? "1" : grouped(parts[Number(index)] ?? "")));
  const row = parts.join(SEPARATORS.get(name) ?? " ");
  if (name === "msqrt") return `√${grouped(row)}`;
  return name === "mtable" || name === "mfenced" ? `(${row})` : row;
}

function grouped(part: string): string {
  return /^(?:[\p{L}\p{N}.]+|.)$/u.test(part) ? part : `(${part})`;
}
