// Loaded after start-up, which needs none of the translators and guards.
export { servePicture } from "./pictures-endpoint";
export { serveSearch } from "./search-endpoint";
export { serveTurn } from "./serve-turn";
