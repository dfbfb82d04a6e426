import { Validator } from "@cfworker/json-schema";
import functionTimeout, { isTimeoutError } from "function-timeout";
import { parseJson } from "../../json/parse";
import { type JsonObject, without } from "../../json/values";
import { Failure } from "../../model/failure";
import type { TakeNote } from "../../model/notes";
import { mapSubschemas } from "../../tools/schema-keywords";
import { unfence } from "../calls/parse-arguments";
import { splitFences } from "./markdown";
import type { AnswerCheck } from "./whole-answer";

/** A pattern, a format or a union of unions can take years on a short answer, and no other request runs meanwhile. */
const LONGEST_CHECK_MS = 100;
const DOCUMENT_START = /^(?:\{|\[\s*(?:[[\]{"]|-?\d|true|false|null))/;

/** For hosts that cannot enforce a schema. The answer is only ever unwrapped, never made up or amended. */
export function checkFormat(schema: JsonObject, note: TakeNote): AnswerCheck {
  return ({ messages, isCut, hasCalls }) => {
    if (hasCalls || isCut) return undefined;
    const json = documentIn(messages.at(-1) ?? "");
    const value = parseJson(json);
    if (value === undefined) throw new Failure("off_schema", "the answer is not JSON");
    const error = findErrorInTime(schema, value, note);
    if (error) throw new Failure("off_schema", error);
    return json === messages.at(-1) ? undefined : json;
  };
}

/** The text without the words and the fence around its JSON. With two documents, either might be the answer. */
function documentIn(text: string): string {
  const whole = unfence(text);
  if (parseJson(whole) !== undefined) return whole;
  const { contents, outside } = splitFences(text);
  const [only, ...others] = new Set(contents.filter((content) => DOCUMENT_START.test(content)));
  return only === undefined || others.length > 0 || /\{\s*"/.test(outside) ? text : only;
}

function findErrorInTime(schema: JsonObject, value: unknown, note: TakeNote): string | undefined {
  const tries = [
    { form: schema, ifSlow: "The answer's patterns and formats took too long to check, and were skipped." },
    { form: withoutPatterns(schema), ifSlow: "The answer took too long to check against its schema." },
  ];
  for (const { form, ifSlow } of tries) {
    try {
      return functionTimeout(findError, { timeout: LONGEST_CHECK_MS })(form, value);
    } catch (error) {
      if (!isTimeoutError(error)) throw new Failure("bad_request", "the schema in text.format cannot be evaluated");
      note({ kind: "downgrade", topic: "format", message: ifSlow });
    }
  }
  return undefined;
}

function findError(schema: JsonObject, value: unknown): string | undefined {
  return new Validator(structuredClone(schema), "2020-12").validate(value).errors.at(-1)?.error;
}

/** A schema that admits all that the given one does, and runs no regular expression. */
function withoutPatterns(schema: JsonObject): JsonObject {
  // These would refuse more once the schemas around them admit more.
  const dependent = schema.patternProperties ? ["additionalProperties", "unevaluatedProperties"] : [];
  const loose = without(schema, "pattern", "format", "patternProperties", "not", "if", "oneOf", ...dependent);
  return mapSubschemas(schema.oneOf ? { anyOf: schema.oneOf, ...loose } : loose, withoutPatterns);
}
