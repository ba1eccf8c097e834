import js from '@eslint/js';
import typescript from 'typescript-eslint';

// The tests are not type-checked, so the names that they take from Node are listed.
const hosts = ['Buffer', 'TextEncoder', 'URL', 'process'];

export default [
  js.configs.recommended,
  ...typescript.configs.strict,
  { files: ['**/*.js'], languageOptions: { globals: Object.fromEntries(hosts.map((name) => [name, 'readonly'])) } },
];
