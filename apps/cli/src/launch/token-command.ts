import { type Executable, findProgram } from "@dragoman/proxy/programs";

const SED_SCRIPT = String.raw`s/.*"token":"\([^"]*\)".*/\1/p`;
const NODE_SCRIPT = "JSON.parse(fs.readFileSync(process.argv[1],'utf8')).token";

/** A command that prints the token in a proxy's record. Codex's first request waits for it, and Node is slow to start. */
export async function tokenCommand(record: string): Promise<Executable> {
  // With no PATH, only the system's own folders are searched. Windows has no such folder.
  const sed = await findProgram("sed", {});
  if (sed) return { command: sed, args: ["-n", SED_SCRIPT, record] };
  return { command: process.execPath, args: ["-p", NODE_SCRIPT, record] };
}
