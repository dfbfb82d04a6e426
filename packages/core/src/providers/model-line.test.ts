import { expect, test } from "vitest";
import { newerInLine } from "./model-line";

test.each([
  ["glm-5.3", ["glm-6", "glm-5.10", "glm-5.4"]],
  ["claude-opus-5-5", ["claude-opus-6", "claude-opus-5-6"]],
  ["qwen3.8-max", ["qwen4-max"]],
  ["qwen/qwen3.8-27b", ["qwen/qwen4-27b"]],
  ["accounts/fireworks/models/glm-5p3", ["accounts/fireworks/models/glm-5p4"]],
  ["MiniMax-M3", ["MiniMax-M4"]],
  ["deepseek-v4-pro", ["deepseek-v4.1-pro"]],
])("%s is followed by %j", (model, newer) => {
  expect(newerInLine(model, [model, ...newer].reverse())).toEqual(newer);
});

test.each([
  ["glm-5.3", ["glm-5.2", "glm-5-3", "glm-5.4-flash", "glm-5.4-preview", "glm-6v", "glm-5.4:free", "x/glm-5.4"]],
  [
    "claude-opus-5-5",
    ["claude-opus-5-20260724", "claude-opus-5-6-20261221", "claude-sonnet-5-6", "claude-opus-latest"],
  ],
  ["gpt-6.1-sol", ["gpt-6.2-sol-mini", "gpt-6.2-astra", "gpt-6.2", "gpt-56-sol"]],
  ["grok-4.7", ["grok-4.20", "grok-4-0709", "grok-4-20"]],
  ["mistral-large-4", ["mistral-large-2512"]],
  ["gpt-oss-20b", ["gpt-oss-70b"]],
  ["qwen3-8b", ["qwen3-32b"]],
])("%s is followed by none of %j", (model, others) => {
  expect(newerInLine(model, others)).toEqual([]);
});
