import { render } from "preact";
import { redeemTicket } from "./api";
import { App } from "./app";

// A new link may be opened in a tab that shows the page already.
addEventListener("hashchange", () => location.hash.includes("ticket=") && location.reload());
await redeemTicket();
render(<App />, document.body);
