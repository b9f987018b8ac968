// A student's way through the site, with nothing but a browser.

import assert from 'node:assert/strict';
import {test} from 'node:test';

import {assertFits, grader, newPage, serve, signIn, write} from './harness.js';

const site = await serve('deadline = 2999-01-01T00:00:00Z\n[problems.matmul]\ncases = [4]\n');
const token = site.issue('red');

const textOf = (page) =>
    page.evaluate(() => document.querySelector('.CodeMirror').CodeMirror.getValue());
const edit = (page, before, after) => page.evaluate(([from, to]) => {
  const editor = document.querySelector('.CodeMirror').CodeMirror;
  editor.setValue(editor.getValue().replace(from, to));
}, [before, after]);

async function runTest(page) {
  await page.evaluate(() => document.getElementById('outcome').replaceChildren());
  await page.keyboard.press('Control+Enter');
  await page.waitForSelector(
      '#actions:not(:has([aria-disabled=true])) + .results :is(.badge, #refusal:not([hidden]))');
  return page.textContent('.results');
}

test('reads a problem, edits, tests, mends, profiles, submits and reopens', async (t) => {
  const page = await newPage(t);
  let answer = '';
  page.on('dialog', (dialog) => dialog.accept(answer));
  await page.goto(`${site.url}problems`);
  await page.click('.offers h2 a');
  assert.match(await page.textContent('main'), /int left_rows;.*32x2048x36.*okk_bdc_matmul/s);
  await page.click('text=Open the editor');

  // A draft from before signing in goes along.
  await page.click('.CodeMirror');
  await page.keyboard.press('Control+Home');
  await page.keyboard.type('// mine\n');
  await page.click('text=Sign in to test and submit');
  await page.fill('[name=token]', token);
  await page.keyboard.press('Enter');
  await page.waitForSelector('#test');
  assert.match(await textOf(page), /^\/\/ mine/);

  await edit(page, '#include "okk.h"', '#include "okk.h"\n#include "mine.h"\n#include "other.h"');
  assert.match(await runTest(page), /not sent with it: mine.h, other.h/);
  await edit(page, '#include "other.h"', '');
  answer = 'mine.h';
  await page.click('#add');
  await page.keyboard.type('\nint wrong = nothing;');
  await page.click('[role=tab]:first-child');
  assert.match(await runTest(page), /compile_error/);
  assert.equal(await page.textContent('[aria-selected=true]'), 'mine.h');
  assert.match(
      await page.textContent('.CodeMirror-code > :nth-child(2) .line-note.bad'),
      /'nothing' undeclared/);

  await edit(page, 'nothing', '0');
  await page.reload();
  await edit(
      page, 'okk_initialize();',
      'int idle; okk_initialize(); OKK_DUMP("seen", 0, (&(dim4){1, 1, 1, 2}), 0);');
  await page.selectOption('#case', '4');
  const results = await runTest(page);
  write('mine.h', 'int wrong = 0;');
  const [local] =
      JSON.parse(grader('grade', write('matmul.c', await textOf(page)), '--case', 4, '--json'))
          .results;
  assert.match(
      results,
      new RegExp(`pass\\s+${local.cycles.toLocaleString('en')} simulated cycles.*seen`, 's'));
  assert.equal(await page.textContent('#left'), '118');
  await page.evaluate(() => document.querySelector('.CodeMirror').CodeMirror.scrollTo(0, 1e5));
  assert.match(await page.textContent('.line-note.warning'), /unused variable 'idle'/);

  const [profile] =
      await Promise.all([page.context().waitForEvent('page'), page.click('text=See the profile')]);
  await profile.waitForSelector('canvas');
  assert.match(await profile.textContent('body'), /okk_bdc_matmul/);

  await page.dblclick('#submit');
  await page.waitForURL(`${site.url}?submission=1`);
  assert.equal(
      JSON.parse(site.grader('leaderboard', '--team', 'red', '--json')).submissions.length, 1);

  await page.goto(`${site.url}editor`);
  await edit(page, '// mine', '// later');
  await page.goto(`${site.url}editor?submission=1&case=4`);
  assert.match(await textOf(page), /^\/\/ mine/);
  assert.equal(await page.inputValue('#case'), '4');
  await page.click('text=Your draft');
  await page.waitForURL(/problem=matmul/);
  assert.match(await textOf(page), /^\/\/ later/);
});

test('works the editor by keyboard, and keeps two tabs in step', async (t) => {
  const page = await newPage(t);
  await page.goto(`${site.url}editor`);
  const other = await page.context().newPage();
  await other.goto(`${site.url}editor`);
  await page.click('.CodeMirror');
  await page.keyboard.press('Control+End');
  await page.keyboard.type('\nokk_bdc_sigm');
  await page.waitForFunction(
      () => document.querySelector('.CodeMirror-hint-active')?.textContent === 'okk_bdc_sigmoid');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  assert.equal(await page.evaluate(() => document.activeElement.id), 'case');
  await other.waitForFunction(
      () =>
          document.querySelector('.CodeMirror').CodeMirror.getValue().endsWith('okk_bdc_sigmoid'));
});

test('searches the API, and follows every link of the manual', async (t) => {
  const page = await newPage(t);
  await page.goto(`${site.url}api?q=no-such-call`);
  assert.ok(await page.isVisible('#no-match'));
  await page.fill('#search', 'MATRIX s2l');
  const found = await page.locator('.entry:visible').allTextContents();
  assert.ok(found.length < 4 && found.some((text) => text.includes('okk_gdma_32bit_matrix_S2L')));

  const links = new Set([`${site.url}manual`]);
  const pages = new Map();
  for (const link of links) {
    const [address, anchor] = link.split('#');
    if (!pages.has(address))
      pages.set(
          address,
          await fetch(address).then(
              (response) => response.ok ? response.text() : assert.fail(address)));
    const text = pages.get(address);
    assert.ok(!anchor || text.includes(`id="${anchor}"`), link);
    for (const [, target] of text.matchAll(/(?:href|src)="((?:manual|picture|#)[^"]*)"/g))
      links.add(new URL(target.replaceAll('&amp;', '&'), address).href);
  }
  assert.ok(pages.size > 12);
});

test('fits a phone, in either language and theme', async (t) => {
  const page =
      await newPage(t, {viewport: {width: 390, height: 800}, locale: 'zh-CN', colorScheme: 'dark'});
  await signIn(page, site, token);
  for (const path
           of ['problems', 'problem?name=matmul', 'editor', 'manual?page=api', 'api', 'sign-in']) {
    await page.goto(site.url + path);
    await assertFits(page);
    assert.equal(await page.textContent('nav a[href=problems]'), '题目');
  }
  await page.goto(`${site.url}api`);
  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await ground();
  await page.click('#theme');
  await page.click('[name=language]');
  await page.waitForSelector('html[lang=en]');
  assert.equal(page.url(), `${site.url}api`);
  assert.notEqual(await ground(), dark);
});
