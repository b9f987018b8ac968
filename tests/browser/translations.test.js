// Holds the Chinese catalogs to the code and the templates. It needs no browser.

import assert from 'node:assert/strict';
import {globSync, readFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {test} from 'node:test';

const root = resolve(import.meta.dirname, '../..');
const read = (pattern) =>
    globSync(pattern, {cwd: root}).map((name) => readFileSync(join(root, name), 'utf8'));

const literals = /(?:"(?:[^"\\\n]|\\.)*"\s*)+/.source;
const joined =
    (text) => [...text.matchAll(/"(?:[^"\\]|\\.)*"/g)]
                  .map(
                      ([part]) => part.slice(1, -1).replaceAll('\\n', '\n').replace(/\\(.)/g, '$1'))
                  .join('');
const sources = read('{grader,device_model,testcases}/**/*.{cc,h}').join('\n');
const marked = new Set([
  ...[...sources.matchAll(new RegExp(`\\b(?:Tr|Say)\\(\\s*(${literals})`, 'g'))].map(
      (found) => joined(found[1])),
  ...[...read('grader/**/*.html').join('\n').matchAll(/{{#t}}(.*?){{\/t}}/gs)].map(
      (found) => found[1]),
]);
const catalog =
    Object.assign({}, ...read('grader/report/zh/*.json').map((text) => JSON.parse(text)));

test('every marked text has its Chinese', () => {
  assert.ok(marked.size > 20);
  assert.deepEqual([...marked].filter((english) => !catalog[english]), []);
});

test('every translation is of a text that exists', () => {
  const all =
      new Set([...sources.matchAll(new RegExp(literals, 'g'))].map(([text]) => joined(text)));
  assert.deepEqual(
      Object.keys(catalog).filter((english) => !marked.has(english) && !all.has(english)), []);
});

test('a translation has the values of its original', () => {
  const valuesOf = (text) => {
    let next = 0;
    return new Set([...text.matchAll(/{{+[^}]*}}+|{(\d*)(:[^}]*)?}/g)].map(
        ([whole, index, format]) =>
            index === undefined ? whole : `${index || next++}${format ?? ''}`));
  };
  for (const [english, chinese] of Object.entries(catalog))
    assert.deepEqual(valuesOf(chinese), valuesOf(english), english);
});
