import { readRequest } from "@dragoman/core";
import { expect, test } from "vitest";
import { SharedTools } from "./shared-tools";

const requestWith = (properties) =>
  readRequest(JSON.stringify({ model: "m", input: "Hi.", tools: [{ name: "t", parameters: { properties } }] }));

test("requests share their tools only when those are the same to the byte", () => {
  const shared = new SharedTools();
  const [first, same, reordered] = [
    { a: {}, b: {} },
    { a: {}, b: {} },
    { b: {}, a: {} },
  ].map((properties) => shared.share(requestWith(properties)).body.tools);
  expect(same).toBe(first);
  expect(Object.keys(reordered[0].parameters.properties)).toEqual(["b", "a"]);
});
