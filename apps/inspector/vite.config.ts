import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  build: {
    modulePreload: false,
    license: { fileName: "THIRD-PARTY-NOTICES.txt" },
    // The proxy serves these by name.
    rolldownOptions: { output: { entryFileNames: "app.js", assetFileNames: "app[extname]" } },
  },
});
