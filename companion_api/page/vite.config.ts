import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import manifest from "./package.json" with { type: "json" };

/** `build.license` would omit the fonts, which are not modules. */
const emitLicenses: Plugin = {
  name: "emit-licenses",
  generateBundle() {
    for (const name of Object.keys(manifest.dependencies)) {
      const source = readFileSync(new URL(`node_modules/${name}/LICENSE`, import.meta.url));
      this.emitFile({ type: "asset", fileName: `licenses/${name.split("/").at(-1)}.txt`, source });
    }
  },
};

export default defineConfig({
  base: "./",
  plugins: [emitLicenses],
  worker: { format: "es" },
  build: {
    outDir: "../static",
    emptyOutDir: true,
    // With the style sheets beside index.html, `art/...` has the same base URL in CSS and in scripts.
    assetsDir: "",
    modulePreload: { polyfill: false },
    rolldownOptions: {
      // The server renders these pictures.
      external: [/^art\//],
    },
  },
});
