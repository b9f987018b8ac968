import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    files: ['grader/**/*.js'],
    languageOptions: {sourceType: 'script', globals: {...globals.browser, CodeMirror: 'readonly'}}
  },
  {files: ['grader/**/*.mjs'], languageOptions: {globals: globals.browser}},
  // A test's functions also run in the page.
  {files: ['tests/**/*.js'], languageOptions: {globals: {...globals.node, ...globals.browser}}},
];
