import { render } from "preact";
import { App } from "./app";
import { scrollView } from "./scroll-keys";
import { answerOtherTabs, redeemTicket } from "./session";

// A new link may be opened in a tab that shows the page already.
addEventListener("hashchange", () => location.hash.includes("ticket=") && location.reload());
addEventListener("keydown", scrollView);
await redeemTicket();
answerOtherTabs();
render(<App />, document.body);
