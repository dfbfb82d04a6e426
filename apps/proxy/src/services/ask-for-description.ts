// Loading core's main entry itself on demand would make the bundle keep every export of it.
export { askForDescription } from "@dragoman/core";
