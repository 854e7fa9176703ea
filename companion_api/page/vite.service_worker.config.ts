import { defineConfig } from "vite";

/** A service worker needs a fixed name, and one classic script to which `attrition build-app` can prepend. */
export default defineConfig({
  publicDir: false,
  define: { "process.env.NODE_ENV": '"production"' },
  build: {
    outDir: "../static",
    emptyOutDir: false,
    lib: {
      entry: "src/standalone/service_worker.ts",
      name: "serviceWorker",
      formats: ["iife"],
      fileName: () => "standalone-service-worker.js",
    },
  },
});
