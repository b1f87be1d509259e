import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  // The application is served under a token, so its own addresses are relative.
  base: "./",
  plugins: [react()],
  logLevel: "warn",
  build: { outDir: "../dist/ui", emptyOutDir: true, license: { fileName: "LICENSES.md" } },
});
