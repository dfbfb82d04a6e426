export { readWiring, type Wiring } from "./read-wiring";
