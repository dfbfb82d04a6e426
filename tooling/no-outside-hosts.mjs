// Loaded into every test, and into the commands that tests start, so that none reaches models.dev or a real provider.
import dns from "node:dns";
import { isIP } from "node:net";

const { lookup } = dns;

dns.lookup = Object.assign((name, ...rest) => {
  if (!name?.includes(".") || isIP(name) || name.endsWith(".localhost")) return lookup(name, ...rest);
  const error = new Error(`getaddrinfo ENOTFOUND ${name} (tests reach no outside host)`);
  process.nextTick(rest.at(-1), Object.assign(error, { code: "ENOTFOUND", syscall: "getaddrinfo", hostname: name }));
}, lookup);
