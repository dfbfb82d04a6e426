import { type Attempt, configLines, type Trace, type WholeTexts } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { Notes } from "./notes";

interface AttemptProps {
  attempt: Attempt;
  trace: Trace;
  whole: WholeTexts | undefined;
}

/** What follows an attempt's row: its form, its notes, and the config lines if the host took that form. */
export function AttemptDetails({ attempt, trace, whole }: AttemptProps): JSX.Element {
  const settings = Object.entries(attempt.settings);
  const lines = configLines(attempt, trace);
  return (
    <div class="attempt">
      {settings.length > 0 && (
        <p class="form">
          <span class="faint">Form</span>
          {settings.map(([key, value]) => (
            <code key={key}>
              {key}: {JSON.stringify(value)}
            </code>
          ))}
        </p>
      )}
      <Notes trace={trace} places={attempt.notes} whole={whole} />
      {lines && (
        <figure class="config">
          <figcaption>
            The provider took this form. To start with it, put this in the config. If the table is there, add its keys.
          </figcaption>
          <pre>{lines}</pre>
        </figure>
      )}
    </div>
  );
}
