/** What a write to a pipe without a reader fails with. Windows has the second. */
const READER_GONE = ["EPIPE", "EOF", "ECONNRESET"];

let hasFailed = false;

/** Lets a command finish its work when its output has nowhere to go, as in `dragoman install --yes | head`. */
export function outliveOutput(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (!hasFailed && !READER_GONE.includes(error.code ?? "")) {
      console.error(`dragoman: Cannot write the output (${error.code}).`);
      process.exitCode = 1;
    }
    hasFailed = true;
  });
}

/** A command that does nothing but print should end once this is false. */
export function isOutputOpen(): boolean {
  return !hasFailed;
}
