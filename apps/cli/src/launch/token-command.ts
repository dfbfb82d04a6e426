import type { Executable } from "@dragoman/proxy/programs";

const SCRIPT = "JSON.parse(fs.readFileSync(process.argv[1],'utf8')).token";

/** A command that prints the token in a proxy's record. */
export function tokenCommand(record: string): Executable {
  return { command: process.execPath, args: ["-p", SCRIPT, record] };
}
