// What the tests of the profile page share: some profiles, and ways to look at a canvas.

import assert from 'node:assert/strict';
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';

import {grader, newPage, root, scratch} from './harness.js';

export const rows = join(root, 'tests/testdata/rows.c');
export const banks = [join(root, 'tests/inside/banks.c'), '--shape', '64x128x1024'];
export const shipped = (name) => join(root, 'solutions', name);
export const phone = {
  viewport: {width: 390, height: 700},
  hasTouch: true
};

const known = new Map();

// The page's address, and what --json says of the same run.
export function profile(...words) {
  const key = words.flat().join(' ');
  const file = join(scratch, `profile-${known.size}.html`);
  if (!known.has(key)) {
    const json = JSON.parse(grader('profile', ...words.flat(), '--html', file, '--json'));
    known.set(key, {url: pathToFileURL(file).href, json});
  }
  return known.get(key);
}

export const painted = (page) => page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export async function open(t, {url}, options) {
  const page = await newPage(t, options);
  await page.goto(url);
  await painted(page);
  return page;
}

export const grouped = (number) => number.toLocaleString('en');

// The first and the last cycle in view.
export async function stretch(page) {
  await painted(page);
  const text = await page.textContent('#stretch');
  return text.replaceAll(',', '').split(' – ').map(Number);
}

export async function pictureOf(page, selector) {
  await painted(page);
  return page.$eval(selector, (canvas) => canvas.toDataURL());
}

// Scrolls to a canvas. Returns the point of the window at two shares of its width and height.
export async function pointOn(page, selector, across, down) {
  await page.$eval(selector, (canvas) => canvas.scrollIntoView({block: 'center'}));
  await painted(page);
  const box = await page.locator(selector).first().boundingBox();
  return [box.x + across * box.width, box.y + down * box.height];
}

export async function assertOnScreen(page, selector) {
  const box = await page.locator(selector).boundingBox();
  const {width, height} = page.viewportSize();
  assert.ok(
      box && box.x >= 0 && box.y >= 0 && box.x + box.width <= width + 1 &&
          box.y + box.height <= height + 1,
      `${selector} is at ${JSON.stringify(box)}`);
}

// The names and values of a list of figures.
export const figuresIn = (page, selector) => page.$$eval(
    `${selector} div:has(> dt)`,
    (entries) => Object.fromEntries(
        entries.map(({
                      children: [name, ...values]
                    }) => [name.textContent, values.map((value) => value.textContent).join(' ')])));

// The middle of the first command of a call, as a share of the run.
export function middleOf({json}, call, skipped = 0) {
  const {start, end} = json.commands.filter((command) => command.call === call)[skipped];
  return (start + end) / 2 / json.results[0].cycles;
}
