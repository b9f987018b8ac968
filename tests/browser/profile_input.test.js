// The profile page under a mouse, a keyboard and a finger.

import assert from 'node:assert/strict';
import {test} from 'node:test';

import {write} from './harness.js';
import {assertOnScreen, banks, figuresIn, grouped, middleOf, open, painted, phone, pictureOf, pointOn, profile, rows, shipped, stretch} from './profile_pages.js';

const small = () => profile(banks, '--commands');
const ON_BDC = 2.5 / 3;

test('what a hover or a click produces is on screen, and covers nothing chosen', async (t) => {
  const page = await open(t, small(), {viewport: {width: 1280, height: 500}});
  await page.$eval('#tracks', (canvas) => canvas.scrollIntoView({block: 'end'}));
  await painted(page);
  const box = await page.locator('#tracks').boundingBox();
  const point =
      [box.x + box.width * middleOf(small(), 'okk_bdc_matmul'), box.y + box.height * ON_BDC];
  await page.mouse.move(...point);
  assert.equal(await page.textContent('#tooltip b'), 'okk_bdc_matmul · banks.c:29');
  await assertOnScreen(page, '#tooltip');

  const isAbovePanel = async (selector) => {
    const [one, panel] =
        await Promise.all([selector, '#selection'].map((name) => page.locator(name).boundingBox()));
    return one.y >= 0 && one.y + one.height <= panel.y;
  };
  await page.mouse.click(...point);
  assert.match(await page.textContent('#quote'), /banks.c:29 okk_bdc_matmul\(kOutput/);
  await assertOnScreen(page, '#selection');
  assert.ok(await isAbovePanel('#tracks'));
  await page.click('#to-source');
  assert.ok(await isAbovePanel('#source .named'));
  await page.locator('#lines tbody tr').last().click();
  assert.ok(await isAbovePanel('#lines [aria-current]'));
  await page.click('#to-timeline');
  assert.ok(await isAbovePanel('#tracks'));
});

test('the keyboard reaches advice, commands, the source and the lines', async (t) => {
  const {json} = small();
  const page = await open(t, small());
  const plain = await pictureOf(page, '#tracks');
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (selector) => {
    for (let stops = 0; !await page.locator(selector).count(); ++stops) {
      assert.ok(stops < 12, `Tab does not reach ${selector}`);
      await press('Tab');
    }
  };
  await tabTo('#advice button:focus');
  await press('Enter');
  assert.equal(await page.textContent('#quote b'), json.advice.find(({place}) => place).place);
  assert.notEqual(await pictureOf(page, '#tracks'), plain);
  await press('Escape');
  assert.equal(await pictureOf(page, '#tracks'), plain);

  await tabTo('#timeline:focus');
  const startOfChosen = async () => (await figuresIn(page, '#selection'))['starts at'];
  const [loads, products] =
      ['GDMA', 'BDC'].map((name) => json.commands.filter(({engine}) => engine === name));
  await press('ArrowRight', 'ArrowRight');
  assert.equal(await startOfChosen(), grouped(loads[1].start));
  await press('ArrowDown');
  assert.equal(await startOfChosen(), grouped(products[0].start));
  await press('+', '+');
  const [start, end] = await stretch(page);
  assert.ok(Math.abs(end - start - json.results[0].cycles / 4) <= 1);
  await press('Shift+ArrowRight');
  assert.ok((await stretch(page))[0] > start);
  await press('0');
  assert.deepEqual(await stretch(page), [0, json.results[0].cycles]);

  await tabTo('#conflicts button:focus');
  await tabTo('#source button:focus');
  await press('Home', 'ArrowDown', 'Space');
  assert.equal(
      await page.textContent('#quote b'),
      await page.locator('#source button .line')
          .nth(1)
          .textContent()
          .then((line) => `banks.c:${line}`));
  await press('Tab', 'ArrowDown', 'Enter');
  assert.equal(await page.textContent('#quote b'), json.lines[1].place);
});

test('a tap shows the figures of a command', async (t) => {
  const page = await open(t, small(), phone);
  await page.touchscreen.tap(
      ...await pointOn(page, '#tracks', middleOf(small(), 'okk_bdc_matmul'), ON_BDC));
  const {start, end} = small().json.commands.find(({engine}) => engine === 'BDC');
  const figures = await figuresIn(page, '#selection');
  assert.equal(figures.cycles, grouped(end - start));
  assert.match(figures.reads, /^0xe800–0x107bf \(banks 0–1\)/);
  await assertOnScreen(page, '#selection dl');
  await page.tap('#close');
  assert.ok(await page.isHidden('#selection'));
});

test('the wheel scrolls the page, and with Ctrl it zooms by how far it turns', async (t) => {
  const page = await open(t, small());
  const whole = small().json.results[0].cycles;
  await page.mouse.move(...await pointOn(page, '#tracks', 0.5, 0.5));
  const zoomAfter = async (pixels) => {
    await page.mouse.wheel(0, -pixels);
    const [start, end] = await stretch(page);
    return Math.log(whole / (end - start));
  };
  await page.keyboard.down('Control');
  const little = await zoomAfter(5);
  assert.ok(little > 0 && little < 0.05);
  assert.ok(Math.abs(await zoomAfter(95) / little - 20) < 0.5);
  await page.keyboard.up('Control');

  const [before, top] = [await stretch(page), await page.evaluate(() => scrollY)];
  await page.mouse.wheel(0, 200);
  await page.waitForFunction((top) => scrollY > top + 100, top);
  assert.deepEqual(await stretch(page), before);
});

test('after Back the core menu and the picture agree', async (t) => {
  const page =
      await open(t, profile(shipped('cube_matmul/double_buffer.c'), '--shape', '1024x256x1024'));
  await page.selectOption('#core', 'cube 3');
  const chosen = await pictureOf(page, '#tracks');
  await page.goto(`file://${write('elsewhere.html', '<p>Elsewhere')}`);
  await page.goBack();
  assert.equal(await pictureOf(page, '#tracks'), chosen);
  assert.equal(await page.inputValue('#core'), 'cube 3');
  assert.equal(await page.textContent('.memory .owner'), 'cube 3');
});

test('among 300,000 commands, one can be found and followed to its line', async (t) => {
  const page = await open(t, profile(rows, '--shape', '100000x16x16', '--define', 'ROWS=1'));
  const [x, y] = await pointOn(page, '#tracks', 0.5, ON_BDC);
  await page.mouse.click(x, y);
  assert.match(await page.textContent('#quote'), /rows.c:32 okk_bdc_matmul/);
  const start = Number((await figuresIn(page, '#selection'))['starts at'].replaceAll(',', ''));
  await page.click('#to-timeline');
  const [from, to] = await stretch(page);
  assert.ok(from < start && start < to && to - from < 10_000, `${from} ${start} ${to}`);

  const [left, top] = await pointOn(page, '#tracks', 0.5, ON_BDC);
  await page.mouse.move(left, top);
  await page.mouse.down();
  await page.mouse.move(left - 200, top);
  await page.mouse.up();
  const {width} = await page.locator('#tracks').boundingBox();
  assert.ok(Math.abs((await stretch(page))[0] - from - (to - from) * 200 / width) < 2);
});
