import { defineConfig } from 'vite';

export default defineConfig({
  build: {
    outDir: '../dist/dashboard',
    emptyOutDir: true,
    // "use client" in a library means nothing to an app that has no server components.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  // `npx vite dashboard` reloads on each edit, beside a running `deskhand serve`.
  server: { proxy: { '/v1': 'http://127.0.0.1:3000' } },
});
