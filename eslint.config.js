import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import { builtinModules } from 'node:module';
import ts from 'typescript-eslint';

const node = { regex: `^(node:.*|${builtinModules.join('|')})$`, message: 'No Node here.' };
const electron = { regex: '^electron$', message: 'Only main and preload may use Electron.' };
const core = { regex: '^#core/|/electron/', message: 'Reach the core through the method table.' };
const doors = {
  regex: '^\\.\\./(.*/)?(main|preload|cli|server)/',
  message: 'The core does not know its doors.',
};
const screens = { regex: '/renderer/|^svelte', message: 'Only the renderer has screens.' };

const layer = (files, patterns, rules = {}) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }], ...rules },
});

export default defineConfig(
  { ignores: ['out/', 'dist/', 'test-results/', 'playwright-report/', '.cache/'] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  layer(['shared/**'], [node, electron, core, screens], {
    'no-restricted-globals': ['error', 'window', 'document', 'process', 'Buffer', 'crypto'],
    'no-restricted-properties': [
      'error',
      { object: 'Math', property: 'random', message: 'Randomness is passed in.' },
      { object: 'Date', property: 'now', message: 'The clock is passed in.' },
    ],
  }),
  layer(['electron/core/**'], [electron, doors, screens]),
  layer(['electron/cli/**', 'electron/server/**'], [electron, screens]),
  layer(['electron/main/**', 'electron/preload/**'], [screens]),
  layer(['renderer/**'], [node, electron, core]),
  { files: ['test/**', 'bench/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
