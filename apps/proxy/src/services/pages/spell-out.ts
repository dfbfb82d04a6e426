import { type AnyNode, type Element, isTag, isText, Text } from "domhandler";
import { DomUtils, parseDocument } from "htmlparser2";
import { keepApart } from "./keep-apart";
import { mathAsText } from "./math-as-text";
import { fillSpannedCells, numberItems } from "./positions";

type Marks = readonly [before: string, after: string];

const STRUCK_TAGS = ["del", "s", "strike"];
const STRUCK_STYLE = /text-decoration(?:-line)?\s*:[^;]*line-through/i;
const STRUCK_CLASS = /^(?:[\w-]*(?:line-?through|strike-?through)[\w-]*|(?:text-)?strike|struck)$/i;
const HIDDEN_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
/** A hidden block is usually a tab or a section that opens, and reads well as it is. */
const INLINE_TAGS = ["span", "a", "b", "i", "em", "strong", "small", "font"];
const WORD = /^[\p{L}\p{N}]+$/u;

/** Rewrites a page so that what its markup says is in its text too, and stays when the markup goes. */
export function spellOut(html: string): string {
  const page = parseDocument(html);
  const struckClasses = classesStruckBy(DomUtils.getElementsByTagName("style", page));
  keepApart(page);
  // Inner elements first, so that an outer one sees their finished text.
  for (const element of DomUtils.findAll(() => true, page.children).reverse()) {
    const standIn = standInFor(element);
    if (standIn !== undefined) reduceToText(element, standIn);
    else if (element.name === "table") fillSpannedCells(element);
    else if (element.name === "ol") numberItems(element);
    else for (const marks of marksOf(element, struckClasses)) surround(element, marks);
  }
  return DomUtils.getOuterHTML(page, { encodeEntities: "utf8" });
}

/** The text that takes the place of an element whose content is not its text. */
function standInFor(element: Element): string | undefined {
  const { name, attribs } = element;
  const label = attribs["aria-label"];
  // KaTeX draws each formula again, with positions in place of structure.
  if (name === "rp" || classesOf(element).includes("katex-html")) return "";
  if (name === "math") return ` ${mathAsText(element)} `;
  if (name === "img") return ` ${attribs.alt ?? label ?? ""} `;
  if (name === "svg")
    return ` ${label ?? DomUtils.textContent(DomUtils.getElementsByTagName("title", element.children, false))} `;
  if (name === "select") return ` ${DomUtils.textContent(DomUtils.findAll(isSelected, element.children))} `;
  if (name === "progress" || name === "meter") return attribs.value && ` ${attribs.value}/${attribs.max ?? 1} `;
  // The parser leaves a text area's entities as they are.
  if (name === "textarea")
    return DomUtils.textContent(parseDocument(DomUtils.textContent(element).replaceAll("<", "&lt;")));
  if (name === "input") return ` ${shownValue(element)} `;
  // An icon from a font, such as a tick in a table, has a name and no content.
  return element.children.length === 0 && label && INLINE_TAGS.includes(name) ? ` ${label} ` : undefined;
}

/** In place, because finding an element among thousands of siblings is slow. */
function reduceToText(element: Element, text: string): void {
  element.name = "span";
  element.children = [];
  DomUtils.appendChild(element, new Text(text));
}

function isSelected({ attribs }: Element): boolean {
  return "selected" in attribs;
}

function shownValue({ attribs }: Element): string {
  const type = attribs.type?.toLowerCase();
  if (type === "checkbox" || type === "radio") return "checked" in attribs ? "[x]" : "[ ]";
  return type === "hidden" || type === "password" ? "" : (attribs.value ?? "");
}

function marksOf(element: Element, struckClasses: ReadonlySet<string>): Marks[] {
  const { name, attribs } = element;
  const style = attribs.style ?? "";
  const isStruckClass = (each: string): boolean => struckClasses.has(each) || STRUCK_CLASS.test(each);
  const marks: Marks[] = [];
  if (name === "sup" || /vertical-align\s*:\s*super/i.test(style)) marks.push(scriptMarks("^", element));
  if (name === "sub" || /vertical-align\s*:\s*sub/i.test(style)) marks.push(scriptMarks("_", element));
  if (name === "q") marks.push(["“", "”"]);
  if (name === "rt") marks.push(["(", ")"]);
  if (STRUCK_TAGS.includes(name) || STRUCK_STYLE.test(style) || classesOf(element).some(isStruckClass)) {
    marks.push(["~~", "~~"]);
  }
  if (INLINE_TAGS.includes(name) && ("hidden" in attribs || HIDDEN_STYLE.test(style))) marks.push(["(hidden: ", ")"]);
  return marks;
}

/** Brackets show where a raised or lowered part ends, unless that is plain without them. */
function scriptMarks(sign: string, element: Element): Marks {
  const isPlain = WORD.test(DomUtils.textContent(element)) && !WORD.test(characterAfter(element));
  return isPlain ? [sign, ""] : [`${sign}(`, ")"];
}

function characterAfter(node: AnyNode): string {
  for (let next = node.next; next; next = next.next) {
    const text = isTag(next) || isText(next) ? DomUtils.textContent(next) : "";
    if (text) return text.charAt(0);
  }
  const { parent } = node;
  return parent && isTag(parent) && INLINE_TAGS.includes(parent.name) ? characterAfter(parent) : "";
}

/** The marks go on the outermost texts, so that they also hold for a block, a list or a table's row. */
function surround(element: Element, [before, after]: Marks): void {
  const texts = DomUtils.filter(isText, element.children).filter(isText);
  const shown = texts.filter(
    ({ data, parent }) => data.trim() && parent?.type !== "script" && parent?.type !== "style",
  );
  const [first, last] = [shown[0], shown.at(-1)];
  if (!first || !last) return;
  first.data = first.data.replace(/\S/, (character) => before + character);
  const kept = last.data.trimEnd();
  last.data = kept + after + last.data.slice(kept.length);
}

function classesOf({ attribs }: Element): string[] {
  return attribs.class?.split(/\s+/) ?? [];
}

/** The classes that the page's own style sheets strike out wherever they stand. */
function classesStruckBy(sheets: Element[]): Set<string> {
  const rules = DomUtils.textContent(sheets)
    .split("}")
    .map((rule) => rule.split("{").slice(-2));
  const selectors = rules.flatMap(([names = "", style = ""]) => (STRUCK_STYLE.test(style) ? names.split(",") : []));
  return new Set(
    selectors.flatMap((selector) => /^\w*\.([\w-]+)$/.exec(selector.split("*/").at(-1)?.trim() ?? "")?.[1] ?? []),
  );
}
