import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  createServerPlace,
  type RealServer,
  startServerProcess,
} from "../../../packages/fixtures/src/real/server-process";

export type ServerName = keyof typeof SERVERS;

export const MODEL = "trained";
/** Set on the server, so that they are the same whichever way a request comes. */
const SAMPLING = { temperature: 0.2, top_p: 0.9 };
const MOST_OUTPUT_TOKENS = 512;

export interface Weights {
  /** A GGUF file. */
  path: string;
  context: number;
  /** A file with a chat template for Ollama, which cannot read the one in the weights. */
  template?: string | undefined;
}

export const SERVERS = { llamacpp: startLlamaServer, ollama: startOllama };

async function startLlamaServer({ path, context }: Weights): Promise<RealServer> {
  const place = await createServerPlace();
  const settings = {
    "--model": path,
    "--alias": MODEL,
    "--ctx-size": context,
    "--parallel": 1,
    "--temp": SAMPLING.temperature,
    "--top-p": SAMPLING.top_p,
    "--predict": MOST_OUTPUT_TOKENS,
    "--reasoning": "off",
    // It is slower on a CPU.
    "--flash-attn": "off",
    "--port": place.port,
  };
  const args = [...Object.entries(settings).flat().map(String), "--offline"];
  return startServerProcess(place, { program: "llama-server", args, healthPath: "/health" });
}

async function startOllama({ path, context, template }: Weights): Promise<RealServer> {
  const place = await createServerPlace();
  const env = { ...place.env, OLLAMA_HOST: place.url, OLLAMA_NO_CLOUD: "1", OLLAMA_KEEP_ALIVE: "24h" };
  const command = { program: "ollama", args: ["serve"], healthPath: "/api/version" };
  const server = await startServerProcess({ ...place, env }, command);
  const parameters = Object.entries({ ...SAMPLING, num_ctx: context, num_predict: MOST_OUTPUT_TOKENS });
  const modelfile = [`FROM ${JSON.stringify(path)}`, ...parameters.map((each) => `PARAMETER ${each.join(" ")}`)];
  if (template) modelfile.push(`TEMPLATE """${readFileSync(template, "utf8")}"""`);
  writeFileSync(join(place.home, "Modelfile"), modelfile.join("\n"));
  execFileSync("ollama", ["create", MODEL], { cwd: place.home, env, stdio: "ignore" });
  return server;
}
