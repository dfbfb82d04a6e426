import type { Settings } from "../../model/profile";
import type { Preset } from "../preset";

const OLLAMA: Settings = { omit_fields: ["tool_choice"], schema_form: "inline" };

/** Servers on the user's machine, and Ollama's hosted one. */
export const LOCAL = {
  "ollama-cloud": {
    name: "Ollama Cloud",
    baseUrl: "https://ollama.com/v1",
    keyVariables: ["OLLAMA_API_KEY"],
    settings: { ...OLLAMA, wire: "chat" },
    models: ["glm-5.3", "kimi-k3", "deepseek-v4.1-flash"],
  },
  ollama: {
    name: "Ollama",
    baseUrl: "http://localhost:11434/v1",
    keyVariables: [],
    isLocal: true,
    hostVariable: "OLLAMA_HOST",
    ownsWire: true,
    listing: "ollama",
    // An enforced schema would leave the model no way to call a tool.
    settings: { ...OLLAMA, wire: "ollama", context_window: 32_768, structured_output: "object" },
    note: "`context_window` sets the context, up to the model's maximum. On the `chat` wire, `OLLAMA_CONTEXT_LENGTH` does.",
  },
  lmstudio: {
    name: "LM Studio",
    baseUrl: "http://localhost:1234/v1",
    keyVariables: ["LMSTUDIO_API_KEY"],
    isLocal: true,
    listing: "lmstudio",
    settings: { wire: "responses" },
    note: "Load the model with a context length of 65536 or more.",
  },
  vllm: {
    name: "vLLM",
    baseUrl: "http://localhost:8000/v1",
    keyVariables: ["VLLM_API_KEY"],
    isLocal: true,
    listing: "vllm",
    settings: { wire: "chat" },
    note: "Start vLLM with `--enable-auto-tool-choice`, `--tool-call-parser` and `--max-model-len 65536` or more.",
  },
  llamacpp: {
    name: "llama.cpp",
    baseUrl: "http://localhost:9931/v1",
    formerUrl: "http://localhost:8080/v1",
    keyVariables: ["LLAMA_API_KEY"],
    isLocal: true,
    listing: "llamacpp",
    settings: { wire: "chat", reasoning_control: "template" },
    note: "Start llama-server with `--jinja` and `--ctx-size 65536` or more.",
  },
} satisfies Record<string, Preset>;
