/** What a cloud platform's preset has beyond the usual: an address made from the user's account, and a sign-in. */
export interface Cloud {
  /** The vendor's hosts. A sign-in's token opens more than models, so it goes to no other. */
  hosts: RegExp;
  /** What each `{NAME}` of the preset's URL stands for. */
  parts: Readonly<Record<string, UrlPart>>;
  /** A base URL's path that stops here has the preset's `wirePaths` after it. On its hosts, so has an empty one. */
  root?: RegExp;
  /** URLs that take the place of the preset's. The first whose part matches is used. */
  otherUrls?: readonly { part: string; match: RegExp; url: string }[];
  /** A model that matches `models` is offered only at a base URL that matches `at`. Every row must agree. */
  served?: readonly { models: RegExp; at: RegExp }[];
  signIn: SignIn;
}

export interface UrlPart {
  question: string;
  /** Other variables that may hold it. */
  variables?: readonly string[];
  /** Its value if no variable has one. */
  usual?: string;
}

/** What there is to know of the preset's `keyCommand`, which is the vendor's CLI. */
export interface SignIn {
  /** Whose credentials these are, to follow "use". */
  name: string;
  /** What the user runs to sign in. */
  login: string;
  /** The command's option for an account, and the variable that does the same. */
  account?: { option: string; variable: string };
  /** The command prints AWS credentials, which sign a key for the region in the URL or in this variable. */
  signsFor?: { regionVariable: string };
  /** Its token goes in `Authorization`, though a key goes in another header. */
  isBearer?: boolean;
}
