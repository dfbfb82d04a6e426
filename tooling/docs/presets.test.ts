import { expect, test } from "vitest";
import { PRESETS } from "../../packages/core/src";
import { HOST_QUIRKS, REQUEST_QUIRKS, WIRE_QUIRKS } from "../../packages/core/src/model/quirks";

const code = (value) => `\`${typeof value === "string" ? value : JSON.stringify(value)}\``.replaceAll("|", "\\|");
const table = (head, rows) => [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
const settingsOf = ({ wire: _, ...settings }) =>
  Object.entries(settings).map(([key, value]) => code(`${key} = ${JSON.stringify(value)}`));

const presets = Object.entries(PRESETS).map(([id, preset]) => [
  code(id),
  preset.name,
  preset.settings.wire,
  code(preset.baseUrl),
  preset.keyVariables.map(code).join(", ") || "none",
  [
    preset.needsNaming && "Only when named.",
    preset.note,
    preset.formerUrl && `Also looked for at ${code(preset.formerUrl)}.`,
  ]
    .filter(Boolean)
    .join(" "),
]);
const settings = Object.entries(PRESETS).flatMap(([id, preset]) => [
  ...(settingsOf(preset.settings).length > 0 ? [[code(id), "all", settingsOf(preset.settings).join(", ")]] : []),
  ...(preset.rules ?? []).map((rule) => [
    code(id),
    code(rule.match.source),
    [rule.settings.wire && code(`wire = "${rule.settings.wire}"`), ...settingsOf(rule.settings)]
      .filter(Boolean)
      .join(", "),
  ]),
]);
const best = Object.entries(PRESETS).flatMap(([id, { models }]) =>
  models ? [[code(id), models.map(code).join(", ")]] : [],
);
const quirkRow = ([name, spec]) => [
  code(name),
  spec.values ? spec.values.map(code).join(", ") : code(JSON.stringify(spec.default)),
  spec.about,
];
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const quirkTables = (groups, titleOf = capital) =>
  Object.entries(groups)
    .map(([group, quirks]) => [
      titleOf(group),
      table(["Setting", "Values", "Meaning"], Object.entries(quirks).map(quirkRow)),
    ])
    .map(([title, rows]) => `#### ${title}\n\n${rows}`)
    .join("\n\n");

const page = `# Providers

<!-- Generated from the presets. Run \`npx vitest run tooling/docs -u\` after changing one. -->

**Facts on this page come from documentation only, unless marked as seen**: the vendors' own pages and SDKs, or, for most URLs and for the
quirks of gateways, what other clients report. No hosted provider has been tested. Each preset is tested against a strict
fake of its wire. If a host refuses something that can be sent another way, Dragoman adapts, and the request's trace
gives the config line that makes the change permanent.

Sources disagree on MiniMax's key header. If it refuses a good key, set \`auth = "bearer"\`.

## Presets

A preset is in use when its key variable is set, when [the config](config.md) names it, or, for a local server,
while it answers. \`{NAME}\` in a URL is an environment variable. A provider with no preset may work [by its id at models.dev](accounts.md#any-provider-of-modelsdev).

${table(["Id", "Provider", "Wire", "Base URL", "Key variable", "Note"], presets)}

## Plans and regions

A key does not show which plan or region it is for, so these rules keep it from going to the wrong host.

- A preset marked "Only when named" needs \`dragoman add ID\` or a table in the config. Its stored key wins over its variable.
- Once the config gives a key to one host, its variable no longer discovers the same service at another.
- Z.ai's and OpenCode's variables each find both the plan and the API that is billed by use. \`dragoman codex\` then asks for a model.
- When a key is refused or a quota is spent, the message ends with the preset's note.
- A \`base_url\` that is the service's address for another wire, such as \`https://api.z.ai/api/coding/paas/v4\`, selects that wire.

## Default models

[The picker](cli.md#the-picker) ranks a provider's models: those that your config has a table for, then the preset's best, then
the newest. It leaves out \`:batch\` ids, which need a batch API, and \`contributor\` ids, which train on prompts.

With one provider and no \`default_model\`, the default is the first model in that order that has room for Codex. These are
passed over, unless your config has a table for the model:

- A model that costs $50 or more for a million output tokens.
- A model whose id marks it as free or stealth, since those may train on prompts.
- The dearer \`-fast\`, \`-highspeed\`, \`-ultraspeed\` or \`-turbo\` tier of a model that is also offered without it.

Each of the models below gives way to the newest of its line that the provider offers, unless that costs over half as much
again for input or output. A model with no price counts as costing what the last one before it did, and a line with no prices
goes to its newest. A line is the same id with a higher version, so \`glm-5.4\` follows \`glm-5.3\`, and \`glm-5.4-preview\` does not.
Azure, Bedrock and Vertex AI keep these ids, because you deploy or enable each model there.
To stay on one model, set \`default_model\`.

${table(["Id", "Best models"], best)}

## Starting effort

A model starts at its maker's own effort, as the provider's list gives it or as Dragoman knows it for that model at any host.
That is \`max\` for GLM-5.3, Kimi K3 and MiniMax M3.1, for example. Any other model starts at its level nearest to \`medium\`, and
one whose levels are not known is sent none. A lower effort is faster and cheaper: choose one in \`/model\`, or set
\`default_effort\`.

## Local servers

A server that you name (in the config, with \`-m\`, or as a saved or resumed model) is waited for: a launch gives it a minute
to answer, and 30 minutes if it says that it is loading. One that you do not name gets a quarter of a second, or three
seconds if no model is chosen yet. A server that was only found on its port is sent no key. If it asks for one, run
\`dragoman add\` for it.

A local model may be silent for an hour. Meanwhile Dragoman asks for the server's model list every 30 seconds, and gives up
after five minutes with no sign of life. This also holds for a provider with no preset at a loopback, private or \`.local\`
address. Your own \`stall_timeout_seconds\` replaces both limits.

| Server | Fact | Source |
| --- | --- | --- |
| llama-server | With one model, it takes any name, and each gets the loaded context. An alias may hold spaces. | Seen on b9222 |
| llama-server | A router states an unloaded model's context in its arguments. \`--parallel\` divides it among the slots. | Seen on b9222 |
| llama-server | Effort reaches the template only in \`chat_template_kwargs\`. | Seen on b9222 |
| llama-server | It answers 503 while it loads. A turn waits for up to 30 minutes. | Seen on b9222 |
| llama-server | Requests side by side can fill their shared context. Those that fail so are retried one at a time, for five minutes or more. | Seen on b9222 |
| llama-server | With Mistral Small 3.2's template, its grammar demands \`[ARGS]\` before \`[CALL_ID]\`, which is not how that model writes a call. The server can abort on it, so a server with only that model gets \`calls_as_text\`. Set it yourself for a router. | Seen on b9222 |
| LM Studio | \`/api/v1/models\` gives each loaded instance's name and context. Before 0.4, \`/api/v0/models\` is read. | Documentation |
| vLLM | \`max_model_len\` is the context, and a LoRA adapter has its base model's. \`reasoning_effort\` reaches the template. | Documentation |

## Models without tools

Some chat templates leave out the tools, or the calls that the model has made. Ollama then refuses the request, and llama-server
drops them and says nothing. For such a model on either server, Dragoman sets \`tools_in_prompt\`. Set it yourself on any other
server, or for llama-server's router.

- The tools are described in the system prompt. Each reply is one call in JSON, or the final answer. A server that takes a
  JSON schema is asked to enforce this.
- A call that the model has just made twice cannot be made a third time in a row, unless it waits for a command.
- The answer appears when it is whole, and there are no words between the calls.

Ollama takes a GGUF file that you import to have no tools, unless it knows the template. Such a model is not in the picker: name it
with \`-m\`.

## Ollama

The \`ollama\` preset uses Ollama's own \`/api/chat\`. Every request asks for the same context, which is also the one in Codex's
catalog: your \`context_window\`, or else the largest of 32,768, the model's \`num_ctx\`, and what was loaded when Dragoman first
saw the model. It is never more than the model's maximum. A prompt is read whole or refused as an overflow. A larger context
takes more memory:

\`\`\`toml
[providers.ollama.models."qwen3-coder"]
context_window = 65536
\`\`\`

Its address is \`base_url\`, with or without \`/v1\`, else \`OLLAMA_HOST\`, else the preset's. A provider with \`wire = "ollama"\` and
no preset gets this one.

With \`wire = "chat"\`, the server chooses the context and cuts what does not fit, so start it with
\`OLLAMA_CONTEXT_LENGTH=65536\` or more. Ollama Cloud is on the \`chat\` wire.

| Fact | What Dragoman does | Source |
| --- | --- | --- |
| Its \`/v1\` ignores \`num_ctx\`, and drops the oldest messages with no error. \`/api/chat\` honours it. | Sends \`num_ctx\`, \`truncate: false\` and \`shift: false\`. \`omit_fields\` cannot remove them. | Seen on 0.24.0 |
| A name with no tag means \`:latest\`. | Takes either name, in \`-m\` and in the config. | Seen on 0.24.0 |
| A model that cannot think refuses \`think\`. | Offers no effort for it, and \`none\` or \`high\` for one that can. | Seen on 0.24.0 |
| gpt-oss takes only a level. | Offers \`low\`, \`medium\` and \`high\`. | Documentation |
| It erases \`$ref\`, \`oneOf\`, \`allOf\`, \`const\` and bounds from a tool's schema. Gemma 4's template also loses \`anyOf\`. | Puts them in the parameter's description. | Seen on 0.24.0 |
| \`format\` binds the whole reply. | Puts an output schema in the prompt and checks the answer, so that tools can still be called. | Seen on 0.24.0 |
| A call that it cannot parse gives a 500, or an error line after some text. | Tells the model, and asks again. | Seen on 0.24.0 |
| After such an error, the model can stop answering. This was seen with a test model that writes its whole reply at once. | Nothing. Restart Ollama. | Seen on 0.24.0 |
| It drops a call that lacks its closing tag, with no error. | Asks again if the reply is then empty. | Seen on 0.24.0 |
| It reports no cached tokens. | Shows none. | Seen on 0.24.0 |

## Gateways

Behind LiteLLM or a gateway like it, these need no setting and outlive a restart. The shapes are from LiteLLM's source.

- Claude's signed and redacted thinking goes back in \`thinking_blocks\`.
- On the \`chat\` wire, a model with \`claude\`, \`opus\`, \`sonnet\` or \`haiku\` in its name gets cache marks, unless the name shows
  an open model that was tuned on Claude. If your gateway calls Claude something else, set \`cache_marks = "always"\`.
- On the \`responses\` wire, such a model gets one \`cache_control\` for the whole request, which is the form that OpenRouter takes.
- A call id that holds Gemini's signature (\`call_…__thought__…\`) goes back whole to the model that issued it. Any other model
  gets the id without the signature.

## What each preset sets

${table(["Id", "Models", "Settings"], settings)}

## Quirks

Any of these can be set for a provider or for one model. The first value is the default.

### Reaching and paying a host

${quirkTables(HOST_QUIRKS)}

### What a request may hold

${quirkTables(REQUEST_QUIRKS)}

### For one wire only

${quirkTables(WIRE_QUIRKS, code)}
`;

test("docs/reference/presets.md is what the presets generate", async () => {
  await expect(page).toMatchFileSnapshot("../../docs/reference/presets.md");
});
