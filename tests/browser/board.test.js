// The board and a team's pages, as a team uses them.

import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';

import {addSubmission, editBoard, fillBoard, longName, teamNames} from './board_fixture.js';
import {assertFits, newPage, root, scratch, serve, signIn, write} from './harness.js';

const site = await serve(`
[problems.softmax]
cases = ["8x10x12x12", "2x3x4x5"]
[problems.rgb2bgr]
cases = [0]`);
fillBoard(site, 4);
const ranking = async () => (await (await fetch(`${site.url}?format=json`)).json()).teams;
const starter = readFileSync(join(root, 'testcases/softmax/starter.c'), 'utf8');
const phone = {
  viewport: {width: 390, height: 800}
};
const squeezed = async (locator) => (await locator.innerText()).replace(/\s+/g, ' ').trim();

async function visitAs(t, team, options) {
  const page = await newPage(t, options);
  await signIn(page, site, site.issue(team));
  return page;
}

// Returns the submission's number, once its page shows a result.
async function upload(page, files) {
  const [solution, ...includes] = Object.entries(files).map(
      ([name, text]) => ({name, mimeType: 'text/plain', buffer: Buffer.from(text)}));
  await page.goto(`${site.url}team`);
  await page.setInputFiles('[name=solution]', solution);
  await page.setInputFiles('[name=include]', includes);
  await page.click('form[action=submit] button');
  await page.waitForSelector('.submission .tiles, .diagnostic');
  return new URL(page.url()).searchParams.get('submission');
}

test('the board marks your row, and reaches every team and problem', async (t) => {
  const teams = await ranking();
  const own = teams[54];
  const page = await visitAs(t, own.team);
  await page.goto(site.url);
  const names = () => page.$$eval('.ranking tbody .team a', (all) => all.map((a) => a.title));
  assert.deepEqual(await names(), [...teams.slice(0, 50), own].map(({team}) => team));
  await page.getByRole('link', {name: 'Go to your row'}).click();
  assert.deepEqual(await names(), teams.slice(50).map(({team}) => team));
  assert.match(await squeezed(page.locator('#you')), new RegExp(`^55 .* you ${own.points} `));

  await page.fill('[name=find]', 'thorough');
  await page.keyboard.press('Enter');
  await page.waitForURL(/find=/);
  assert.deepEqual((await names()).sort(), [longName('group A'), longName('group B')]);
  await page.getByRole('link', {name: /group B$/}).last().click();
  const rival = teams.find(({team}) => team === longName('group B'));
  const cycles = rival.problems.softmax.cycles.find(Boolean).toLocaleString('en');
  assert.ok((await squeezed(page.getByRole('region', {name: 'softmax'}))).includes(cycles));
  await page.getByRole('link', {name: 'softmax'}).click();
  assert.match(await squeezed(page.locator('.cases')), /8x10x12x12 .* 2x3x4x5 /);
  assert.equal(await page.locator('main img').count(), 0);
});

test('the chart of the lead tells, by keyboard, what the ranking of that time does', async (t) => {
  const page = await newPage(t);
  await page.goto(site.url);
  const key = () => page.$$eval(
      '.line-key li',
      (all) => all.map((li) => [li.title, Number(li.querySelector('b').innerText)]));
  const now = await key();
  assert.deepEqual(
      now.slice(0, 5), (await ranking()).slice(0, 5).map((it) => [it.team, it.points]));
  await page.focus('.line-chart .field');
  for (let step = 0; step < 30; ++step) await page.keyboard.press('ArrowLeft');
  const [{first, last}] = editBoard(
      site,
      (run) => run(`SELECT min(submitted_at) AS first, max(submitted_at) AS last FROM submissions
                    JOIN runs ON submission = submissions.id WHERE passes IS NOT NULL`));
  const middle = new Date(1000 * (first + Math.floor((last - first) / 2))).toISOString();
  assert.equal(await page.innerText('output'), middle.slice(0, 16).replace('T', ' '));
  const then = await (await fetch(`${site.url}?format=json&at=${middle.slice(0, 19)}Z`)).json();
  assert.deepEqual(
      await key(), now.map(([name]) => [name, then.teams.find(({team}) => team === name).points]));
});

test('a team reads, downloads, compares and chooses among its submissions', async (t) => {
  const page = await visitAs(t, 'Newcomers');
  const slow = starter.replace('  okk_initialize();', '#include "闲置.h"\n  okk_initialize();')
                   .replace('  okk_poll();', '  IDLE;\n  okk_poll();');
  const idle = '#define IDLE for (volatile int i = 0; i < 9000; ++i) {}\n';
  const first = await upload(page, {'slow.c': slow, '闲置.h': idle});
  const second = await upload(page, {'fast.c': starter});
  assert.equal(
      await page.getByRole('link', {name: 'Test and profile'}).first().getAttribute('href'),
      `editor?case=8x10x12x12&submission=${second}`);

  await page.getByRole('link', {name: `Compare with #${first}`}).click();
  assert.deepEqual(
      await page.locator('.diff .removed td').allTextContents(),
      ['#include "闲置.h"', '  IDLE;', idle.trimEnd()]);
  assert.equal(await page.locator('.diff .added').count(), 0);
  const {results} =
      JSON.parse(site.grader('leaderboard', '--compare', `${first},${second}`, '--json'));
  const [from, to] = [results[0].cycles, results[2].cycles];
  assert.equal(
      await squeezed(page.locator('.cases tbody tr').first()),
      `8x10x12x12 ${from.toLocaleString('en')} ${to.toLocaleString('en')} ${
          (100 * (to - from) / from).toFixed(1)}%`);

  await page.getByRole('link', {name: `#${first} slow.c`}).click();
  assert.deepEqual(
      await page.locator('.place').allInnerTexts(), Array(2).fill(`#${second} counts`));
  await page.getByRole('link', {name: 'Source'}).click();
  await page.waitForSelector('.cm-keyword');
  assert.equal((await page.locator('.code td').allTextContents()).join('\n') + '\n', slow + idle);
  const save = async (link) =>
      (await Promise.all([page.waitForEvent('download'), link.click()]))[0];
  const zip = await save(page.getByRole('link', {name: 'Download .zip'}));
  const unzipped = execFileSync('/usr/bin/python3', [
    '-c',
    'import json, sys, zipfile\nz = zipfile.ZipFile(sys.argv[1])\n' +
        'print(json.dumps({name: z.read(name).decode() for name in z.namelist()}))',
    await zip.path(),
  ]);
  assert.deepEqual(JSON.parse(unzipped), {'slow.c': slow, '闲置.h': idle});
  const header = await save(page.getByRole('link', {name: 'Download', exact: true}).last());
  assert.equal(readFileSync(await header.path(), 'utf8'), idle);

  const counted = async () =>
      (await ranking()).find(({team}) => team === 'Newcomers').problems.softmax.submissions[0];
  await page.getByRole('button', {name: 'Make final'}).click();
  await page.getByText('Chosen as final').waitFor();
  assert.equal(await counted(), Number(first));
  await page.goto(`${site.url}team`);
  assert.equal(await page.locator('.line-chart circle').count(), 2);
  await page.getByRole('button', {name: 'Undo final'}).click();
  await page.getByRole('button', {name: 'Undo final'}).waitFor({state: 'detached'});
  assert.equal(await counted(), Number(second));
});

test('the whole cause of a race is in sight on a phone, and earns no place', async (t) => {
  const page = await visitAs(t, teamNames[3], phone);
  const race = starter.replace('okk_initialize();', 'okk_initialize(); okk_parallel_start();')
                   .replace('okk_poll();', 'okk_parallel_end(); okk_poll();');
  const id = await upload(page, {'race.c': race});
  const message = page.locator('.diagnostic pre').first();
  assert.match(await message.innerText(), /race/);
  assert.ok(await message.evaluate((pre) => pre.scrollWidth <= pre.clientWidth));
  assert.equal(await page.locator('.place mark').count(), 0);
  await assertFits(page);
  site.grader('leaderboard', '--submission', id, '--html', 'race.html');
  await page.goto(`file://${scratch}/race.html`);
  assert.ok(await page.locator('pre').evaluate((pre) => pre.scrollWidth <= pre.clientWidth));
});

test('the team page follows a submission through the queue', async (t) => {
  const page = await visitAs(t, 'Latecomers');
  // The judges take a team's next submission only when the one that was started has left.
  const held = editBoard(site, (run) => [1, 0].map((started) => {
    const id = addSubmission(run, 'Latecomers', Math.floor(Date.now() / 1000), starter);
    run('INSERT INTO queue VALUES (?, 1, ?)', id, started);
    return id;
  }))[0];
  await page.goto(`${site.url}team`);
  await page.getByText('position 2 in the queue').waitFor();
  site.grader('void', held, '--reason', 'stuck');
  await page.locator('#submissions').getByText('Passed').waitFor();
});

test('a page that stands alone shows shapes, the ends of names, and the lead', async (t) => {
  const page = await newPage(t);
  site.grader('leaderboard', '--top', 70, '--html', write('board.html', ''));
  await page.goto(`file://${scratch}/board.html`);
  const shape = await page.getByRole('columnheader', {name: 'shape'}).first().boundingBox();
  assert.ok(shape.x + shape.width < 400);
  assert.match(await page.locator(`td [title="${longName('group A')}"]`).first().innerText(), /A$/);
  assert.ok(await page.locator('.line-chart path').count() >= 5);
});

test('every page fits a phone, and speaks Chinese', async (t) => {
  const page = await visitAs(t, longName('group A'), {...phone, locale: 'zh-CN'});
  const {submissions} =
      JSON.parse(site.grader('leaderboard', '--team', longName('group A'), '--json'));
  const [one, , other] = submissions.map(({submission}) => submission);
  for (const path
           of ['', '?problem=softmax', `standing?team=${teamNames[0]}`, 'team',
               `?submission=${one}`, `source?submission=${one}`, `?compare=${one},${other}`]) {
    assert.equal((await page.goto(site.url + path)).status(), 200);
    await assertFits(page);
    const words = await page.$eval('main', (main) => {
      for (const own of main.querySelectorAll('bdi, pre, code, .code, title, #upload'))
        own.remove();
      return main.textContent;
    });
    assert.doesNotMatch(words, /[a-z]{2,} [a-z]{2,}/i, path);
  }
});
