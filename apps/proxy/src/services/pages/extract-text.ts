import { decodeBuffer } from "encoding-sniffer";
import { convert, type FormatCallback, type SelectorDefinition } from "html-to-text";
import { readContentType } from "./content-type";
import { spellOut } from "./spell-out";

export interface RawPage {
  url: string;
  contentType: string;
  bytes: Uint8Array;
}

export interface PageText {
  title: string;
  text: string;
}

const HTML_TYPES = ["text/html", "application/xhtml+xml"];
const NOT_CONTENT = ["title", "script", "style", "template", "noscript", "iframe", "datalist"];
/** A main part with less is a placeholder, and the text is elsewhere. */
const SHORTEST_MAIN = 40;
const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];
/** The blocks that the library would run into the text around them. */
const LINES =
  "tr dl dt dd li caption details summary figure figcaption address fieldset legend center dialog hgroup menu search";
const ONE_LINE = { leadingLineBreaks: 1, trailingLineBreaks: 1 };

const SELECTORS: SelectorDefinition[] = [
  ...NOT_CONTENT.map((selector) => ({ selector, format: "skip" })),
  ...HEADINGS.map((selector) => ({ selector, format: "markedHeading" })),
  ...LINES.split(" ").map((selector) => ({ selector, format: "block", options: ONE_LINE })),
  ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { prefix: "| ", suffix: " " } })),
  { selector: "a", format: "link" },
];

/** HTML loses its markup, and all that is outside its main part if it marks one. Other text stays as it is. */
export function extractText({ url, contentType, bytes }: RawPage): PageText {
  const { essence, charset } = readContentType(contentType);
  const source = decodeBuffer(Buffer.from(bytes), { transportLayerEncodingLabel: charset, defaultEncoding: "utf-8" });
  const isHtml = essence ? HTML_TYPES.includes(essence) : /^\s*<(?:!doctype html|html)/i.test(source);
  if (!isHtml || source.startsWith("%PDF-")) return { title: "", text: source };
  const { title, base } = readHead(source, url);
  const formatters = { markedHeading, link: linkFrom(base) };
  const html = spellOut(source);
  const textOf = (selectors: string[], returnDomByDefault: boolean): string =>
    convert(html, {
      wordwrap: false,
      baseElements: { selectors, returnDomByDefault },
      selectors: SELECTORS,
      formatters,
    });
  const main = textOf(["main", "[role=main]"], false).trim();
  return { title, text: main.length >= SHORTEST_MAIN ? main : textOf([], true).trim() };
}

function readHead(html: string, url: string): { title: string; base: string } {
  let href = "";
  const keepBase: FormatCallback = (element) => {
    href ||= element.attribs?.href ?? "";
  };
  const titles = convert(html, {
    wordwrap: false,
    baseElements: { selectors: ["title", "base"], orderBy: "occurrence", returnDomByDefault: false },
    selectors: [
      { selector: "base", format: "keepBase" },
      { selector: "title", format: "block" },
    ],
    formatters: { keepBase },
  });
  // Drawings have titles too, further down.
  const [title = ""] = titles.trim().split("\n");
  return { title, base: URL.canParse(href, url) ? new URL(href, url).href : url };
}

const markedHeading: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 2 });
  builder.addInline(`${"#".repeat(HEADINGS.indexOf(element.name ?? "") + 1)} `);
  walk(element.children, builder);
  builder.closeBlock({ trailingLineBreaks: 2 });
};

/** Puts a link's full URL after its text. Links in code would spoil it, and are left out. */
function linkFrom(base: string): FormatCallback {
  return (element, walk, builder) => {
    const href: string = element.attribs?.href ?? "#";
    const target = !href.startsWith("#") && URL.canParse(href, base) ? new URL(href, base).href : "";
    walk(element.children, builder);
    if (/^https?:/.test(target) && !isInCode(element)) builder.addInline(` [${target}]`);
  };
}

function isInCode({ name, parent }: Parameters<FormatCallback>[0]): boolean {
  return name === "pre" || (parent ? isInCode(parent) : false);
}
