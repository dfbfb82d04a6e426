import { oneLine } from "@dragoman/core/internal";
import { parse, TomlError } from "smol-toml";
import type * as z from "zod/mini";
import { didYouMean } from "../nearest-name";
import { readText } from "../read-files";
import { SetupError } from "../setup-error";
import { type Config, configSchema } from "./schema";

/** The config file is optional: a missing one is an empty one. */
export function readConfig(path: string): Config {
  return parseConfig(readText(path) ?? "", path);
}

export function parseConfig(text: string, path: string): Config {
  const result = configSchema.safeParse(parseToml(text, path));
  if (result.success) return result.data;
  throw new SetupError(
    result.error.issues
      .flatMap(describe)
      .map((problem) => `${path}: ${problem}`)
      .join("\n"),
  );
}

/** A dotted key as it is written in the file. */
export function keyPath(...keys: readonly PropertyKey[]): string {
  const names = keys.filter((key) => typeof key === "string");
  return oneLine(names.map((key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key))).join("."), 300);
}

function parseToml(text: string, path: string): unknown {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, which may hold a key that was pasted by mistake.
    const cause = error.message.split("\n")[0]?.replace("Invalid TOML document: ", "");
    throw new SetupError(`${path}, line ${error.line}, column ${error.column}: not valid TOML (${cause}).`);
  }
}

const TYPE_NAMES: Record<string, string> = {
  string: "text in quotes",
  boolean: "true or false, without quotes",
  number: "a whole number, without quotes",
  int: "a whole number",
  array: "a list in square brackets",
};

function describe(issue: z.core.$ZodIssue): string[] {
  const key = keyPath(...issue.path);
  switch (issue.code) {
    case "unrecognized_keys":
      return issue.keys.map((unknown) => {
        const isDotted = issue.path[2] === "models" && /^\d/.test(unknown);
        const advice = isDotted
          ? " Put a model name that has a dot in quotes."
          : didYouMean(unknown, issue.message.split(" "));
        return `${keyPath(...issue.path, unknown)} is not a setting.${advice}`;
      });
    case "invalid_value":
      return [`${key} must be one of: ${issue.values.join(", ")}.`];
    case "invalid_type":
      if (issue.expected === "number" && issue.path.includes("price", 2))
        return [`${key} must be a number of dollars, without quotes.`];
      return [`${key} must be ${TYPE_NAMES[issue.expected] ?? "a table"}.`];
    case "too_small":
      return [issue.origin === "string" ? `${key} is empty.` : `${key} must be at least ${issue.minimum}.`];
    case "too_big":
      return [`${key} must be at most ${issue.maximum}.`];
    case "custom":
      return [`${key} ${issue.message}.`];
    default:
      return [`${key} has characters that it cannot hold.`];
  }
}
