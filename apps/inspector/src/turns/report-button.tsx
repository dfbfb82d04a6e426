import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { get } from "../api";

export function ReportButton({ id }: { id: string }): JSX.Element {
  const [hasFailed, setHasFailed] = useState(false);
  const save = async (): Promise<void> => {
    const href = URL.createObjectURL(await (await get(`traces/${id}/report`)).blob());
    Object.assign(document.createElement("a"), { href, download: `dragoman-report-${id}.json` }).click();
    URL.revokeObjectURL(href);
  };
  return (
    <button
      type="button"
      title={`The same as: dragoman report ${id}`}
      onClick={() => save().catch(() => setHasFailed(true))}
    >
      {hasFailed ? `Not saved. Try: dragoman report ${id}` : "Save a redacted report"}
    </button>
  );
}
