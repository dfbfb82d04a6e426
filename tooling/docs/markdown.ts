import { readFileSync } from "node:fs";
import Slugger from "github-slugger";
import { marked, type Token, type Tokens } from "marked";

export interface Page {
  /** As GitHub makes them from the headings. */
  anchors: string[];
  links: string[];
  blocks: Tokens.Code[];
}

export function readPage(path: string): Page {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(readFileSync(path, "utf8")), (token) => void tokens.push(token));
  const slugger = new Slugger();
  return {
    anchors: tokens.flatMap((token) => (token.type === "heading" ? [slugger.slug(token.text)] : [])),
    links: tokens.flatMap((token) => (token.type === "link" || token.type === "image" ? [token.href] : [])),
    blocks: tokens.filter((token): token is Tokens.Code => token.type === "code"),
  };
}

export const code = (text: string): string => `\`${text}\``;

export function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [head, head.map(() => "---"), ...rows].map(line).join("\n");
}

/** The page, with each part between `<!-- generated: NAME -->` and `<!-- end -->` written anew. */
export function withGenerated(path: string, parts: Record<string, string>): string {
  return Object.entries(parts).reduce(
    (page, [name, text]) => {
      const place = new RegExp(`(<!-- generated: ${name} -->\n).*?(<!-- end -->)`, "s");
      if (!place.test(page)) throw new Error(`${path} has no place for ${name}.`);
      return page.replace(place, (_, start: string, end: string) => `${start}\n${text}\n\n${end}`);
    },
    readFileSync(path, "utf8"),
  );
}

/** In the order in which they are read. */
export const GUIDE: readonly string[] = [
  "getting-started",
  "providers",
  "daily-use",
  "search-and-images",
  "cost",
  "choosing-a-model",
  "troubleshooting",
  "teams-and-security",
  "how-it-works",
].map((name) => `docs/${name}.md`);

export function isDragomanConfig({ lang, text }: Tokens.Code): boolean {
  return lang === "toml" && !text.startsWith("# Codex's config.toml");
}
