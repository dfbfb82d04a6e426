import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { codePointOf, Empty } from "./parts";
import { askOtherTabs, type SignInResult, signIn } from "./session";

const REFUSALS: Record<Exclude<SignInResult, "accepted">, string> = {
  wrong: "Wrong token: that is not this proxy's token.",
  member: "That is a person's token. Only the proxy's own token opens this page.",
  unreachable: "The proxy did not answer, so the token was not checked.",
};
/** Quotes, spaces and whatever is not ASCII, which editors and chats add to what is copied. */
const STRAY = /[^!-~]|["'`]/u;

export function SignIn({ onSignIn }: { onSignIn(): void }): JSX.Element {
  const [refusal, setRefusal] = useState<string>();
  useEffect(() => askOtherTabs(onSignIn), []);
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const token = String(new FormData(event.currentTarget as HTMLFormElement).get("token")).trim();
    const result = await signIn(token, "token");
    if (result === "accepted") onSignIn();
    else setRefusal(result === "wrong" ? `${REFUSALS.wrong} ${nameStrayCharacter(token)}` : REFUSALS[result]);
  };
  return (
    <main class="sign-in">
      <Empty title="This page needs a new link">
        <p>
          Run <code>dragoman inspect</code> to get one. Each link works once. Or enter the proxy's own token:
        </p>
        <form method="post" onSubmit={submit}>
          <input name="token" type="password" aria-label="Token" autocomplete="off" required />
          <button type="submit">Open</button>
        </form>
        {refusal && (
          <p role="alert" class="bad">
            {refusal}
          </p>
        )}
      </Empty>
    </main>
  );
}

/** The field hides what was pasted. */
function nameStrayCharacter(token: string): string {
  const stray = STRAY.exec(token)?.[0];
  if (!stray) return "";
  const shown = /[\p{C}\p{Z}]/u.test(stray) ? "a space or an invisible character" : `the character ${stray}`;
  return `It holds ${shown} (${codePointOf(stray)}), which may have come with the paste.`;
}
