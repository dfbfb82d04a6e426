import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "@dragoman/fixtures";
import { expect, onTestFinished } from "vitest";
import { scratchFolder, write } from "./machine";

/** On loopback, but not a name that Dragoman allows unasked. */
export const FRONT_HOST = "127.0.0.2";

export const hasNginx = spawnSync("nginx", ["-v"]).status === 0;

type Balance = "as shipped" | "in turn" | "agents apart";

/** Runs the shipped configuration, changing only what its first lines tell users to change, and the balance. */
export async function startNginx([first, second]: string[], balance: Balance = "as shipped") {
  const folder = scratchFolder();
  const [certificate, key, pid] = ["fullchain.pem", "privkey.pem", "pid"].map((name) => join(folder, name));
  const selfSigned = `req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:${FRONT_HOST} -addext basicConstraints=CA:FALSE`;
  execFileSync("openssl", [...selfSigned.split(" "), "-keyout", key, "-out", certificate], { stdio: "ignore" });
  const address = `${FRONT_HOST}:${await freePort(FRONT_HOST)}`;
  const site = readFileSync(new URL("../../../../deploy/nginx.conf", import.meta.url), "utf8")
    .replace("127.0.0.1:7881", first)
    .replace("127.0.0.1:7882", second)
    .replace(/hash .*;/, (line) => (balance === "as shipped" ? line : ""))
    .replace("proxy_pass http://dragoman;", (line) =>
      balance === "agents apart"
        ? `if ($http_x_openai_subagent) { proxy_pass http://${second}; } proxy_pass http://${first};`
        : line,
    )
    .replace("listen 443", `listen ${address}`)
    .replaceAll("/etc/ssl/dragoman", folder);
  // A body that nginx tried to put in a temporary file would fail: this folder goes once it has started.
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path temp;`);
  const main = `daemon off; pid pid; error_log stderr; events {} http { access_log off; ${temporary.join(" ")}\n${site} }`;
  write(join(folder, "nginx.conf"), main);
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "ignore" });
  const exited = once(nginx, "exit");
  onTestFinished(async () => void (nginx.kill() && (await exited)));
  // The file is written once the port is open.
  await expect.poll(() => existsSync(pid), { timeout: 20_000 }).toBe(true);
  rmSync(join(folder, "temp"), { recursive: true });
  return { address, certificate };
}
