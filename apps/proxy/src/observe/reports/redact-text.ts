import { lacksScriptHost } from "@dragoman/core/internal";
import { redactCode } from "./redact-code";
import { markNewText } from "./redact-edits";
import { ErrorRedactor } from "./redact-error";
import { NameRedactor } from "./redact-names";

const MARKUP = /<(?:think|thought|tool_call|function|invoke|[｜|])|\[TOOL_CALL|\*\*\* Begin Patch|^\s*(?:```\w*\s*)?\{/;

/** Replaces the texts of one report, each by the rule for its kind. */
export class TextRedactor {
  readonly names = new NameRedactor();
  private readonly errors: ErrorRedactor;
  /** The arguments that each redacted form stands for, numbered as they came. */
  private readonly originals = new Map<string, Map<string, number>>();

  /** `now` is the time of the turn, which says how far off a limit's reset is. */
  constructor(now: number) {
    this.errors = new ErrorRedactor(this.names, now);
  }

  /** Arguments that differed still do, or two calls would be taken for one that was repeated. */
  code(text: string): string {
    const redacted = markNewText(redactCode(text, this.names), text);
    if (!/^(?:\{|\*\*\* Begin Patch)/.test(text)) return redacted;
    const alike = this.originals.get(redacted) ?? new Map<string, number>();
    const rank = alike.get(text) ?? alike.size;
    this.originals.set(redacted, alike.set(text, rank));
    return rank === 0 ? redacted : redacted.replace(/\bx\b/, `x${rank + 1}`);
  }

  error(text: string): string {
    return this.errors.redact(text);
  }

  /** For what people and models wrote. Only its length stays, and the few markers that translation reads. */
  prose(text: string): string {
    if (!text.trim()) return text.slice(0, 2);
    if (/^.{0,200}(?:no longer available|removed).{0,200}\n- /i.test(text)) return this.removalNotice(text);
    const opening = /^(?:<environment_context>|Script (?:failed|completed)\n)/.exec(text)?.[0] ?? "";
    const shell = /<shell>(?:bash|zsh|sh|fish|powershell|cmd)<\/shell>/.exec(text)?.[0] ?? "";
    const drive = /<cwd>(?:[a-z]:|\\\\)/i.test(text) ? "<cwd>C:</cwd>" : "";
    const noHost = lacksScriptHost(text) ? "code-mode host " : "";
    const headings = [...text.matchAll(/^### `([\w-]+)`$/gm)].map(
      ([, name = ""]) => `\n### \`${this.names.name(name)}\``,
    );
    return `${opening}${shell}${drive}${noHost}[${text.length} characters]${headings.join("")}`;
  }

  /** A model's text is prose, unless it holds markup that a guard would act on, or is a JSON answer. */
  answer(text: string): string {
    return MARKUP.test(text) ? this.code(text) : this.prose(text);
  }

  private removalNotice(text: string): string {
    const redactLine = (line: string): string => {
      if (/^- \S+$/.test(line)) return `- ${this.names.name(line.slice(2))}`;
      return line.trim() && `These ${/namespace/i.test(line) ? "namespaces" : "tools"} are no longer available:`;
    };
    return text.split("\n").map(redactLine).join("\n");
  }
}
