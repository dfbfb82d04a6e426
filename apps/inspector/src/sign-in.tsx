import type { JSX } from "preact";
import { signIn } from "./api";
import { Empty } from "./parts";

export function SignIn({ wasRefused, onSignIn }: { wasRefused: boolean; onSignIn(): void }): JSX.Element {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    signIn(String(new FormData(event.currentTarget as HTMLFormElement).get("token")));
    onSignIn();
  };
  return (
    <main>
      <Empty title="This page needs a new link">
        <p>
          Run <code>dragoman inspect</code> to get one. Each link works once. Or enter the proxy's own token:
        </p>
        <form method="post" onSubmit={submit}>
          <input name="token" type="password" aria-label="Token" autocomplete="off" required />
          <button type="submit">Open</button>
        </form>
        {wasRefused && (
          <p role="alert" class="bad">
            That is not this proxy's token.
          </p>
        )}
      </Empty>
    </main>
  );
}
