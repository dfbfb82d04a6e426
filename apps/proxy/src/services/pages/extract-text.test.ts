import { expect, test } from "vitest";
import { extractText } from "./extract-text";

const read = (html) =>
  extractText({ url: "https://site.test/", contentType: "text/html", bytes: Buffer.from(html) }).text;

test.each([
  ["2<sup>31</sup> - 1", "2^31 - 1"],
  ["10<sup>-3</sup> and x<sup>y<sup>2</sup></sup>", "10^(-3) and x^(y^2)"],
  ["H<sub>2</sub>O and 101<sub>2</sub>", "H_(2)O and 101_2"],
  ['<i>2<span style="vertical-align: super">3</span></i>4', "2^(3)4"],
  ["<del>$20<script>x()</script></del><ins>$15</ins>", "~~$20~~$15"],
  ["<s>20 </s>15, <strike>1</strike>2", "~~20~~ 15, ~~1~~2"],
  ['<div style="text-decoration: red line-through"><p>20</p></div>15', "~~20~~\n\n15"],
  ['<span class="text-sm line-through">20</span>15', "~~20~~ 15"],
  ["<style>.a{color:red} .was,b.x{text-decoration:line-through}</style><b class=was>20</b>15", "~~20~~15"],
  ['$19<span class="cents">99</span>', "$19 99"],
  ["<span>in</span><span>stock</span><button>Buy</button>", "in stock Buy"],
  ["<b>10</b><b>20</b>", "10 20"],
  ["1<span hidden>9</span>0", "1(hidden: 9)0"],
  ["<details><summary>Size 4</summary>2 left</details>", "Size 4\n2 left"],
  ["<figure>1<figcaption>2</figcaption></figure><address>a</address>b", "1\n2\na\nb"],
  ['4<img alt="of">5<img src=x>6', "4 of 5 6"],
  ['A<svg><title>yes</title><text>x</text></svg>B<i aria-label="no"></i>', "A yes B no"],
  ['<input type=checkbox checked>Done <input type=checkbox>Open <input value="3">', "[x] Done [ ] Open 3"],
  ["Size<select><option>S<option selected>M</select><meter value=3 max=5></meter>", "Size M 3/5"],
  ["He said <q>no</q>", "He said “no”"],
  ["<ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp></ruby>", "漢(kan)"],
  [
    "<math><mfrac><mn>1</mn><msup><mn>2</mn><mn>31</mn></msup></mfrac><msqrt><mn>4</mn></msqrt></math>",
    "(1/(2^31)) √4",
  ],
  ['<math alttext="2^{31}"><mn>2</mn></math><span class="katex-html">231</span>', "2^{31}"],
  ["<ol reversed><li>b<li>a</ol>", "* 2. b\n * 1. a"],
  ["<table><tr><td rowspan=2>a<td colspan=2>b<td>c<tr><td>d<td>e<td>f</table>", "| a | b | ← | c \n| a | d | e | f"],
])("markup that has a meaning keeps it: %s", (html, text) => {
  expect(read(html)).toBe(text);
});

test.each([
  ["<b>H</b>ello, un<em>do</em>, <span>heron</span>s", "Hello, undo, herons"],
  ["<span>$</span><span>19</span><span>.</span><span>99</span>", "$19.99"],
  ["<span>H</span><span>i</span>", "Hi"],
  ["<pre><span>0</span><span>x1</span> &lt;b&gt; &amp;amp;</pre>", "0x1 <b> &amp;"],
  ['a<sup></sup> <span class="hover:line-through">b</span>', "a b"],
])("what belongs together stays so: %s", (html, text) => {
  expect(read(html)).toBe(text);
});

test("code in a text area stays as it is shown", () => {
  const bytes = Buffer.from("<textarea><b>a &amp;&amp; b</b></textarea>");
  expect(extractText({ url: "https://birds.example/", contentType: "text/html", bytes }).text).toBe("<b>a && b</b>");
});
