// Runs the real grader and a real browser. OKK_GRADER names the program if it is not Bazel's.

import assert from 'node:assert/strict';
import {execFileSync, spawn, spawnSync} from 'node:child_process';
import {mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {createInterface} from 'node:readline';
import {after} from 'node:test';
import {chromium} from 'playwright-core';

export const root = resolve(import.meta.dirname, '../..');
const program = process.env.OKK_GRADER ?? join(root, 'bazel-bin/grader/grader');

// A folder that lasts for one test file.
export const scratch = mkdtempSync(join(tmpdir(), 'okk-browser-'));
const servers = [];
let launched;

after(async () => {
  for (const server of servers) server.kill('SIGKILL');
  await (await launched)?.close();
  rmSync(scratch, {recursive: true, force: true});
});

// Writes a file in the scratch folder, and returns its path.
export function write(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

// Returns standard output. A failed case is no error here.
export function grader(...words) {
  const run =
      spawnSync(program, words.map(String), {cwd: scratch, encoding: 'utf8', maxBuffer: 1 << 28});
  assert.ok(run.status === 0 || run.status === 1, `${words.join(' ')}: ${run.stderr}`);
  return run.stdout;
}

// Starts a server on a new board. `contest` is the text of its file, if it has one.
export async function serve(contest) {
  const db = join(scratch, `board-${servers.length}.db`);
  const file = contest === undefined ? [] : [write(`contest-${servers.length}.toml`, contest)];
  const server = spawn(
      program, ['serve', ...file, '--db', db, '--port', '0'],
      {stdio: ['ignore', 'pipe', 'inherit']});
  servers.push(server);
  for await (const line of createInterface({input: server.stdout})) {
    return {
      url: line.match(/http:\S+/)[0],
      db,
      grader: (...words) => grader(...words, '--db', db),
      issue: (team) => grader('team', 'issue', team, '--db', db).trim().split(',').at(-1),
    };
  }
  throw new Error('the server did not start');
}

function launch() {
  const executablePath = execFileSync('which', ['chromium'], {encoding: 'utf8'}).trim();
  return chromium.launch({executablePath});
}

// A page with cookies of its own. The test `t` fails on a script's error, on a breach of the
// content policy, and on a request to another host. The options are those of a Playwright context.
export async function newPage(t, options = {}) {
  const browser = await (launched ??= launch());
  const context = await browser.newContext({viewport: {width: 1280, height: 800}, ...options});
  const faults = [];
  context.on('weberror', (fault) => faults.push(fault.error().message));
  context.on('console', (message) => {
    if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
  });
  context.on('request', (request) => {
    if (/^https?:\/\/(?!127\.0\.0\.1:|localhost:)/.test(request.url())) faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context.newPage();
}

export async function signIn(page, site, token) {
  await page.goto(`${site.url}sign-in`);
  await page.fill('[name=token]', token);
  await page.click('form[action=sign-in] button');
  await page.waitForSelector('.visitor');
}

// The page itself must not scroll sideways, whatever its tables do.
export async function assertFits(page) {
  const [content, window] =
      await page.evaluate(() => [document.documentElement.scrollWidth, innerWidth]);
  assert.ok(content <= window, `${page.url()} is ${content} px wide in ${window}`);
}
