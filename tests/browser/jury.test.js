// The organiser's pages. Each correction must leave the log that its command leaves.

import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';

import {addRun, addSubmission, editBoard, fillBoard} from './board_fixture.js';
import {assertFits, newPage, root, serve, signIn, write} from './harness.js';

const contest = `
deadline = 2100-01-01T00:00:00Z
[problems.softmax]
cases = ["8x10x12x12"]`;
const [site, twin] = await Promise.all([serve(contest), serve(contest)]);
const token = site.grader('organiser').trim();
twin.grader('organiser');

async function visit(t, options) {
  const page = await newPage(t, options);
  await signIn(page, site, token);
  return page;
}

// Fills in and sends the form that has this act's button.
async function act(page, name, fields = {}) {
  const button = page.locator(`[name=act][value="${name}"]`).first();
  const form = page.locator('form', {has: button}).first();
  for (const [field, value] of Object.entries(fields)) {
    const input = form.locator(`[name=${field}]`);
    await (
        value === true  ? input.check() :
            value.label ? input.selectOption(value) :
                          input.fill(value));
  }
  await Promise.all([page.waitForEvent('load'), button.click()]);
}

test('copies are found, traced, and set side by side', async (t) => {
  const starter = readFileSync(join(root, 'testcases/softmax/starter.c'), 'utf8');
  const original = starter.replace('  okk_poll();', `
  for (int pass = 0; pass < 3; ++pass) {
    const dim4 part = {1, 1, 1 + pass, 4};
    okk_gdma_32bit_set_C_local(input + 512 * pass, (x32){.fp32 = 1}, &part, NULL);
    if (pass % 2 == 1) okk_bdc_add(sums, input, input, &part, NULL, NULL, NULL);
  }
  okk_poll();`);
  for (const [team, text] of [
           ['Authors', original], ['Echoes', original.replaceAll('pass ', 'pass  ')]]) {
    for (const each of [site, twin]) {
      each.issue(team);
      each.grader('submit', write('k.c', text), '--team', team);
    }
  }
  const page = await visit(t);
  await page.goto(`${site.url}jury-copies`);
  const pair = page.getByRole('row', {name: /#2 Echoes #1 Authors/});
  const percent = (share) => `${Math.round(100 * share)}%`;
  const [found] = JSON.parse(twin.grader('leaderboard', '--similar', '--json')).pairs;
  assert.deepEqual(await pair.locator('.number').allInnerTexts(), [percent(found.source), '']);
  await page.getByRole('button', {name: 'Trace the calls'}).click();
  await pair.locator('.number').nth(1).getByText(percent(found.calls)).waitFor();
  await pair.getByRole('link', {name: 'Evidence'}).click();
  for (const side of [0, 1]) assert.match(await page.locator('.code').nth(side).innerText(), /512/);
  await page.goto(`${site.url}jury-copies?show=identical`);
  await pair.waitFor();
});

test('each correction is logged as its command logs it', async (t) => {
  for (const each of [site, twin]) fillBoard(each, 1);
  const page = await visit(t);
  await page.goto(`${site.url}jury-submissions`);
  await page.selectOption('[name=team]', {label: 'Echoes'});
  await page.getByRole('button', {name: 'Filter'}).click();
  await page.getByRole('link', {name: '#2 k.c'}).click();
  await act(page, 'void', {reason: 'a <b>copy</b>'});
  await page.getByText('The organiser has made it void: a <b>copy</b>').waitFor();
  await act(page, 'undo void');
  twin.grader('void', 2, '--reason', 'a <b>copy</b>');
  twin.grader('void', 2, '--undo');

  await page.goto(`${site.url}jury-teams?find=echo`);
  await page.getByRole('link', {name: 'Corrections'}).click();
  for (const [name, fields, ...command] of [
           ['rename', {name: '回声'}, 'team', 'rename', 'Echoes', '回声'],
           [
             'extend', {hours: '48', reason: 'ill'}, 'extend', '回声', '--hours', 48, '--reason',
             'ill'
           ],
           ['extend', {until: '2100-02-03T04:05'}, 'extend', '回声', '--until', '2100-02-03 04:05'],
           ['undo extend', {}, 'extend', '回声', '--undo'],
           ['disqualify', {reason: 'copied'}, 'team', 'disqualify', '回声', '--reason', 'copied'],
           ['remove', {}, 'team', 'remove', '回声'],
           ['restore', {}, 'team', 'restore', '回声'],
           ['merge', {into: {label: 'Authors'}, sure: true}, 'team', 'merge', '回声', 'Authors'],
  ]) {
    await act(page, name, fields);
    await page.getByText('has the record').waitFor();
    twin.grader(...command);
  }

  await page.getByRole('link', {name: 'Announcements'}).click();
  await act(page, 'announce', {text: 'Two\nlines', problem: {label: 'softmax'}});
  assert.match(await (await fetch(site.url)).text(), /Two\nlines/);
  await act(page, 'undo announce');
  twin.grader('announce', 'Two\nlines', '--problem', 'softmax');
  twin.grader('announce', '--undo', 1);

  const logOf = (board) =>
      JSON.parse(board.grader('log', '--json')).acts.map((each) => ({...each, time: null}));
  assert.deepEqual(logOf(site), logOf(twin));
  assert.equal(site.grader('leaderboard', '--csv'), twin.grader('leaderboard', '--csv'));
  await page.getByRole('link', {name: 'Log', exact: true}).click();
  await page.waitForSelector('.log');
  assert.deepEqual(
      await page.locator('.log .badge').allInnerTexts(),
      logOf(site).map(({action}) => action).reverse());
});

test('the queue and the errors of the judge are shown, on a phone too', async (t) => {
  const now = Math.floor(Date.now() / 1000);
  const cause = `/srv/${'deep/'.repeat(40)} is full`;
  const waiting = editBoard(site, (run) => {
    const [{id: problem}] = run('SELECT max(id) AS id FROM problems');
    addRun(
        run, addSubmission(run, 'Authors', now), problem,
        () => ({verdict: 'judge_error', message: cause}));
    const id = addSubmission(run, 'Authors', now - 200);
    run('INSERT INTO queue VALUES (?, 1, TRUE)', id);
    return id;
  });
  const page = await visit(t, {viewport: {width: 390, height: 800}, locale: 'zh-CN'});
  await page.goto(`${site.url}jury`);
  assert.match(await page.innerText('#queue'), new RegExp(`#${waiting}.*正在评测.*3 分钟`, 's'));
  assert.equal(await page.innerText('#errors pre'), cause);
  for (const path
           of ['jury', 'jury-submissions', 'jury-teams', 'jury-team?team=1', 'jury-copies',
               'jury-evidence?pair=2,1', 'jury-announcements', 'jury-log', '?submission=1']) {
    assert.equal((await page.goto(site.url + path)).status(), 200);
    await assertFits(page);
  }
});
