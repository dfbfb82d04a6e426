import { asArray, asObject, asObjects, asString, isObject, type JsonObject, without } from "../json/values";
import { resolveReference } from "./schema-reference";

const COMBINATORS = ["oneOf", "anyOf", "allOf", "$ref"];

interface Shape {
  /** Each property's schema in every branch that has it. */
  properties: Map<string, unknown[]>;
  required: unknown[];
}

/** Hosts want a plain object at the root. A union becomes one object that admits every branch. */
export function toObjectRoot(root: JsonObject): { schema: JsonObject; wasUnion: boolean } {
  if (!COMBINATORS.some((key) => key in root)) {
    const isPlain = root.type === "object" && isObject(root.properties) && root.required !== null;
    if (isPlain) return { schema: root, wasUnion: false };
    const rest = Array.isArray(root.required) ? root : without(root, "required");
    return { schema: { ...rest, type: "object", properties: asObject(root.properties) }, wasUnion: false };
  }
  const { properties, required } = shapeOf(root, root, new Map());
  const merged = [...properties].map(([name, schemas]) => [name, schemas.length > 1 ? { anyOf: schemas } : schemas[0]]);
  const rest = without(root, ...COMBINATORS, "additionalProperties", "discriminator");
  return { schema: { ...rest, type: "object", properties: Object.fromEntries(merged), required }, wasUnion: true };
}

const MOST_BRANCHES = 1000;

function shapeOf(node: JsonObject, root: JsonObject, seen: Map<JsonObject, Shape>): Shape {
  const shape: Shape = seen.get(node) ?? { properties: new Map(), required: [] };
  if (seen.has(node) || seen.size > MOST_BRANCHES) return shape;
  seen.set(node, shape);
  const shapesOf = (nodes: unknown): Shape[] => asObjects(nodes).map((each) => shapeOf(each, root, seen));
  const always = shapesOf([resolveReference(root, asString(node.$ref)), ...asArray(node.allOf)]);
  const branches = shapesOf([...asArray(node.oneOf), ...asArray(node.anyOf)]);
  for (const [name, schema] of Object.entries(asObject(node.properties))) shape.properties.set(name, [schema]);
  for (const [name, schemas] of [...always, ...branches].flatMap((each) => [...each.properties])) {
    const all = [...(shape.properties.get(name) ?? []), ...schemas];
    shape.properties.set(name, [...new Map(all.map((schema) => [JSON.stringify(schema), schema])).values()]);
  }
  const inEveryBranch = branches[0]?.required.filter((name) => branches.every((each) => each.required.includes(name)));
  const required = [...asArray(node.required), ...always.flatMap((each) => each.required), ...(inEveryBranch ?? [])];
  shape.required = [...new Set(required)];
  return shape;
}
