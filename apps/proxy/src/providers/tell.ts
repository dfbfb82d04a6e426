/** Shows the user one line while providers are being loaded. */
export type Tell = (line: string) => void;
