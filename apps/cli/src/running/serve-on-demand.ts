import { dragomanPaths } from "@dragoman/proxy/setup";
import { serve } from "../commands/serve";
import { tryReadWiring } from "../install/read-wiring";
import { trimLog } from "./log-file";

/** The process that `dragoman token` leaves running. */
export async function serveOnDemand(port: number): Promise<void> {
  const { home } = dragomanPaths(process.env);
  const log = (line: string): void => {
    trimLog(home);
    console.log(line);
  };
  await serve({ port }, { log, model: tryReadWiring(process.env)?.model });
}
