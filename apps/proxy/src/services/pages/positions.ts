import { Element, isTag, Text } from "domhandler";
import { DomUtils } from "htmlparser2";

/** A larger span is a way to say "all the rest", and filling it would only make the page huge. */
const WIDEST_SPAN = 30;
const LONGEST_REPEAT = 100;

/** Gives each place that a cell spans a cell of its own, so that the others stay under their headings. */
export function fillSpannedCells(table: Element): void {
  const groups = [table, ...childrenOf(table, "thead", "tbody", "tfoot")];
  for (const group of groups) {
    // By column: the text that reaches down from above, and for how many more rows.
    const above: { text: string; rows: number }[] = [];
    for (const row of childrenOf(group, "tr")) {
      const cells: Element[] = [];
      const fillFromAbove = (): void => {
        for (let span = above[cells.length]; span && span.rows-- > 0; span = above[cells.length]) {
          cells.push(cellOf(span.text));
        }
      };
      for (const cell of childrenOf(row, "td", "th")) {
        fillFromAbove();
        const width = Math.max(1, Math.min(Number.parseInt(cell.attribs.colspan ?? "", 10) || 1, WIDEST_SPAN));
        const rows = (Number.parseInt(cell.attribs.rowspan ?? "", 10) || 1) - 1;
        for (let part = 0; part < width; part++) {
          above[cells.length] = { text: rows > 0 ? repeatOf(cell) : "", rows };
          cells.push(part === 0 ? cell : cellOf("←"));
        }
      }
      fillFromAbove();
      for (const cell of cells) DomUtils.appendChild(row, cell);
    }
  }
}

/** Only plain text is repeated. An arrow points to any other. */
function repeatOf({ children }: Element): string {
  const text = children.some(isTag) ? "" : DomUtils.textContent(children).trim();
  return text && text.length <= LONGEST_REPEAT ? text : "↑";
}

/** Writes the numbers into a list that does not simply count up. */
export function numberItems(list: Element): void {
  const items = childrenOf(list, "li");
  const step = "reversed" in list.attribs ? -1 : 1;
  if (step === 1 && !items.some(({ attribs }) => attribs.value)) return;
  let number = Number(list.attribs.start ?? (step === 1 ? 1 : items.length));
  list.name = "ul";
  for (const item of items) {
    number = Number(item.attribs.value ?? number);
    DomUtils.prependChild(item, new Text(`${number}. `));
    number += step;
  }
}

function childrenOf({ children }: Element, ...names: string[]): Element[] {
  return children.filter(isTag).filter(({ name }) => names.includes(name));
}

function cellOf(text: string): Element {
  return new Element("td", {}, [new Text(text)]);
}
