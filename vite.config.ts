import { svelte } from '@sveltejs/vite-plugin-svelte';
import { resolve } from 'node:path';
import { defineConfig, type EnvironmentOptions } from 'vite';

const at = (path: string) => resolve(import.meta.dirname, path);

export const alias = {
  '#shared': at('shared'),
  '#core': at('electron/core'),
  '#resources': at('resources'),
};

/** Each bundle comes with the licences of the libraries in it. */
const license = { fileName: 'licences.md' };

/** CommonJS with every library bundled, so that `out/` runs alone in Node and in Electron. */
function nodeBundle(outDir: string, input: Record<string, string>): EnvironmentOptions {
  return {
    consumer: 'server',
    resolve: { noExternal: true },
    build: {
      outDir: at(outDir),
      emptyOutDir: true,
      target: 'node18.15',
      license,
      reportCompressedSize: false,
      rolldownOptions: {
        input,
        external: ['electron'],
        checks: { bundlerTimings: false },
        // unpdf looks for an optional package this way, and does without it.
        transform: { define: { 'import.meta': '{}' } },
        output: {
          format: 'cjs',
          entryFileNames: '[name].cjs',
          chunkFileNames: '[name]-[hash].cjs',
        },
      },
    },
  };
}

export default defineConfig({
  root: at('renderer'),
  base: './',
  logLevel: 'warn',
  plugins: [svelte({ configFile: at('svelte.config.js') })],
  resolve: { alias },
  builder: {
    async buildApp(builder) {
      for (const name of ['client', 'node', 'preload'])
        await builder.build(builder.environments[name]);
    },
  },
  environments: {
    client: {
      build: {
        outDir: at('out/renderer'),
        emptyOutDir: true,
        target: 'chrome114',
        license,
        reportCompressedSize: false,
        // The content policy allows no data: fonts.
        assetsInlineLimit: 0,
        rolldownOptions: { checks: { bundlerTimings: false } },
      },
    },
    node: nodeBundle('out/node', {
      main: at('electron/main/main.ts'),
      cli: at('electron/cli/cli.ts'),
      worker: at('electron/core/jobs/worker.ts'),
    }),
    // A sandboxed preload cannot load chunks, so it is built apart.
    preload: nodeBundle('out/preload', { preload: at('electron/preload/preload.ts') }),
  },
});
