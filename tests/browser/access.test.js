// Who may do what on the site, and what strangers' text can do there.

import assert from 'node:assert/strict';
import {appendFileSync} from 'node:fs';
import {request} from 'node:http';
import {join} from 'node:path';
import {test} from 'node:test';

import {grader, newPage, scratch, serve, signIn, write} from './harness.js';

grader('problem', 'new', 'clip');
appendFileSync(
    join(scratch, 'clip/statement.md'),
    '\n<script>window.hacked = 1</script>\n\n[trap](javascript:alert(1)) ![far](http://example.invalid/a.png)\n');
write('clip/cases.csv', 'case,rows,columns,scale\n0,8,9,2\n1,7,4093,2\n');
const site = await serve(`
  invitation = "open-sesame"
  [quotas]
  tests_per_hour = 1
  [problems.clip]
  path = "clip"
  hidden_cases = [1]
  [problems.rgb2bgr]
  cases = [0]
  start = 2999-01-01T00:00:00Z`);
const [red, blue] = ['red', 'blue'].map(site.issue);
const starter = await (await fetch(`${site.url}starter?name=clip`)).text();

function form(fields = {}) {
  const body = new FormData();
  body.append('solution', new Blob([starter]), 'k.c');
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  return body;
}
const post = (path, body, headers) =>
    fetch(site.url + path, {method: 'POST', body, headers, redirect: 'manual'});
const as = (token) => ({authorization: `Bearer ${token}`});
const submissionsOf = (team) =>
    JSON.parse(site.grader('leaderboard', '--team', team, '--json')).submissions.length;

test('a statement stays text, and hides what is hidden', async (t) => {
  const page = await newPage(t);
  for (const path of ['problem?name=clip', 'editor', 'problems']) {
    await page.goto(site.url + path);
    assert.equal(await page.evaluate(() => window.hacked), undefined);
    assert.doesNotMatch(await page.content(), /javascript:|4093|rgb2bgr/);
  }
  for (const path
           of ['problem?name=rgb2bgr', 'starter?name=rgb2bgr', 'editor?problem=rgb2bgr',
               'manual?page=../organiser/contest', 'picture?name=../../README.md']) {
    assert.equal((await fetch(site.url + path)).status, 404, path);
  }
  assert.equal((await post('test', form({problem: 'clip', case: '1'}), as (red))).status, 400);
});

test('a test is its team\'s alone, within its own quota and size', async () => {
  assert.match(
      await (await post('test', form({problem: 'clip', shape: '4000x4000,scale=1'}), as (red)))
          .text(),
      /no larger than/);
  const {test: name} =
      await (await post('test', form({problem: 'clip', case: '0'}), as (red))).json();
  for (const path of ['test', 'profile']) {
    assert.equal(
        (await fetch(`${site.url}${path}?test=${name}`, {headers: as (blue)})).status, 404);
  }
  while (!(await (await fetch(`${site.url}test?test=${name}`, {headers: as (red)})).json()).marks);
  const again = await post('test', form({problem: 'clip', case: '0'}), as (red));
  assert.equal(again.status, 429);
  assert.match(await again.text(), /1 tests in any hour/);
  assert.equal(submissionsOf('red'), 0);
});

test('a cookie does nothing for another origin, or on another contest', async () => {
  const signedIn = await post('sign-in', form({token: red, next: '//example.invalid/'}));
  assert.equal(signedIn.headers.get('location'), 'team');
  const cookie = signedIn.headers.get('set-cookie').split(';')[0];
  assert.equal(
      (await post('submit', form(), {cookie, origin: 'http://example.invalid'})).status, 403);
  assert.equal((await post('submit', form(), {cookie, origin: 'null'})).status, 403);
  assert.equal(submissionsOf('red'), 0);
  assert.equal(
      (await post('submit', form(), {cookie, origin: new URL(site.url).origin})).status, 303);

  const other = await serve('[problems.softmax]\ncases = [1]');
  const there = await fetch(
      `${other.url}sign-in`,
      {method: 'POST', body: form({token: other.issue('red')}), redirect: 'manual'});
  assert.notEqual(there.headers.get('set-cookie').split('=')[0], cookie.split('=')[0]);
});

test('a link to a result leads through the sign-in and back', async (t) => {
  const page = await newPage(t);
  await page.goto(`${site.url}?submission=1`);
  await page.fill('[name=token]', red);
  await page.keyboard.press('Enter');
  await page.waitForURL(`${site.url}?submission=1`);
  await page.waitForSelector('.visitor');

  // A page without an origin is another site.
  await page.goto(`data:text/html,<a href="${site.url}?submission=1">result</a>`);
  await page.click('a');
  assert.equal(await page.textContent('.visitor'), 'red');

  await page.goto(`${site.url}team/`);
  assert.equal(page.url(), `${site.url}team`);
  await page.goto(`${site.url}no/such/page`);
  await page.click('nav a[href=problems]');
  await page.waitForURL(`${site.url}problems`);
});

test('a form is sent once, and only for the team that filled it in', async (t) => {
  const page = await newPage(t);
  await signIn(page, site, blue);
  assert.match(await page.textContent('#upload'), /100 of 100 submissions.*1024 KiB/s);
  await page.setInputFiles('[name=solution]', write('k.c', starter));
  await page.evaluate(
      () => Promise.all([1, 2].map(
          () => fetch(
              'submit',
              {method: 'POST', body: new FormData(document.querySelector('#upload form'))}))));
  assert.equal(submissionsOf('blue'), 1);

  await signIn(await page.context().newPage(), site, red);
  await page.click('#upload button');
  assert.match(await page.textContent('[role=alert]'), /signed in as somebody else/);
  assert.deepEqual([submissionsOf('red'), submissionsOf('blue')], [1, 1]);
});

test('a team registers, and meets no form after the close', async (t) => {
  const page = await newPage(t);
  await page.goto(`${site.url}sign-in`);
  await page.fill('[name=name]', '<b>green');
  await page.fill('[name=invitation]', 'open-sesame');
  await page.keyboard.press('Enter');
  assert.equal(await page.textContent('.visitor'), '<b>green');
  site.grader('close');
  await page.goto(`${site.url}team`);
  assert.match(await page.textContent('#upload'), /the contest closed at/);
  assert.equal(await page.locator('#upload form').count(), 0);
});

test(
    'the playground needs no sign-in, but only on this machine and until there is a token',
    async (t) => {
      const playground = await serve();
      const page = await newPage(t);
      await page.goto(`${playground.url}editor?problem=vector_add`);
      await page.click('#test');
      assert.equal(await page.textContent('#outcome .badge'), 'pass');

      const statusWith = (headers) => new Promise(
          (resolve) => request(
                           `${playground.url}test?test=x`, {headers},
                           (response) => resolve(response.resume().statusCode))
                           .end());
      assert.equal(await statusWith({}), 404);
      assert.equal(await statusWith({host: 'example.invalid'}), 401);
      assert.equal(await statusWith({'x-forwarded-for': '192.0.2.1'}), 401);
      playground.issue('red');
      assert.equal(await statusWith({}), 401);
    });
