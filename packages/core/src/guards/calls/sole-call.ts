import type { Expression, SpreadElement } from "acorn";
import { literalOf, parseScript } from "./literal";

/** The call in a script that is nothing but one tool call with literal arguments. Nothing is evaluated. */
export function readSoleCall(source: string): { name: string; argument: unknown } | undefined {
  const [statement, ...rest] = parseScript(source)?.body.filter((each) => each.type !== "EmptyStatement") ?? [];
  if (statement?.type !== "ExpressionStatement" || rest.length > 0) return undefined;
  let node: Expression | SpreadElement | undefined = statement.expression;
  if (node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "text") {
    node = node.arguments.length === 1 ? node.arguments[0] : undefined;
  }
  if (node?.type === "AwaitExpression") node = node.argument;
  if (node?.type !== "CallExpression" || node.callee.type !== "MemberExpression") return undefined;
  const { object, property, computed } = node.callee;
  if (object.type !== "Identifier" || object.name !== "tools" || node.arguments.length > 1) return undefined;
  if (computed || property.type !== "Identifier") return undefined;
  const argument = node.arguments[0] ? literalOf(node.arguments[0]) : {};
  return argument === undefined ? undefined : { name: property.name, argument };
}
