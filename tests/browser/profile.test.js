// What the pages of `profile` say and draw.

import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';

import {assertFits, grader, newPage, root, scratch, write} from './harness.js';
import {assertOnScreen, banks, figuresIn, grouped, middleOf, open, painted, phone, pointOn, profile, rows, shipped} from './profile_pages.js';

const cube = [shipped('cube_matmul/double_buffer.c'), '--shape', '65536x16x16'];

test('the memory map shows a conflict in the bank where it is charged', async (t) => {
  const run = profile(banks, '--commands');
  const page = await open(t, run);
  assert.deepEqual(
      await page.locator('.bank').allTextContents(),
      [0, 1, 2, 3, 4, 5, 6, 7].map((bank) => `bank ${bank} 0x${(bank << 16).toString(16)}`));
  assert.match(await page.textContent('#key'), /memory written[^]*memory read[^]*bank conflict/);

  // For each bank: whether a stretch of the map has the colour of computing, and of a conflict.
  const coloursAt = (across) => page.$eval('.memory canvas', (canvas, across) => {
    const high = canvas.height / 8;
    return Array.from({length: 8}, (_, bank) => {
      const {data} =
          canvas.getContext('2d').getImageData(across * canvas.width, bank * high, 9, high - 1);
      const has = (name) => {
        const colour =
            getComputedStyle(document.querySelector(`.swatch.${name}`)).color.match(/\d+/g);
        return data.some(
            (_, at) => at % 4 === 0 && data[at + 3] > 50 &&
                colour.every((value, part) => Math.abs(value - data[at + part]) < 8));
      };
      return ['compute', 'conflict'].filter(has).join();
    });
  }, across);
  const [multiplying, loading] =
      [middleOf(run, 'okk_bdc_matmul'), middleOf(run, 'okk_gdma_32bit_matrix_S2L', 2)];
  const banksWith = async (name, across) =>
      (await coloursAt(across)).flatMap((has, bank) => has.includes(name) ? bank : []);
  assert.deepEqual(await banksWith('compute', multiplying), [0, 1, 4, 7]);
  assert.deepEqual(await banksWith('conflict', loading), [1]);

  const charged = grouped(
      run.json.lines.map(({losses}) => losses['works in a bank that the other engine is using'])
          .find(Boolean));
  await page.mouse.move(...await pointOn(page, '.memory canvas', loading, 1.6 / 8));
  const figures = await figuresIn(page, '#tooltip');
  assert.equal(figures.writes, '0x18000–0x1bfbf (bank 1)');
  assert.equal(figures['bank conflict'], `${charged} cycles in bank 1`);
  await page.mouse.move(...await pointOn(page, '.memory canvas', loading, 2.5 / 8));
  assert.equal((await figuresIn(page, '#tooltip')).bank, '2');
  assert.match(
      await page.innerText('#conflicts'),
      new RegExp(`add ${
          charged} cycles[^]*bank 1[^]*0x18000–0x1bfbf .* banks.c:30\\s+0xe800–0x107bf .* banks.c:29`));
});

test('a page shows its verdict, warnings, seed and macros', async (t) => {
  const wrong = profile(rows, '--shape', '8x8x8', '--define', 'DROPPED_TERMS=1', '--seed', '77');
  const page = await open(t, wrong);
  assert.equal(await page.textContent('.verdict.bad'), 'Wrong answer');
  assert.equal(await page.textContent('.notice.bad pre'), wrong.json.results[0].message);
  await assertOnScreen(page, '.notice.bad');
  const {Seed, Macros} = await figuresIn(page, '#settings');
  assert.deepEqual([Seed, Macros], ['77', 'DROPPED_TERMS=1']);

  const racing = profile(banks, '--define', 'SPARE=256', '--rules', '2022');
  await page.goto(racing.url);
  assert.match(await page.textContent('.notice.warning'), /race \(/);
  assert.deepEqual(
      await page.locator('.notice.warning pre').allTextContents(), racing.json.results[0].warnings);
});

test('a run without a profile replaces the page and the trace of the last', async (t) => {
  const page = await newPage(t);
  const failing = write('failing.c', readFileSync(rows, 'utf8').replace('okk_poll()', 'okk_poll('));
  for (const [words, verdict] of [
           [[failing], 'Compile error'], [[rows, failing], 'B: Compile error'],
           [[rows, '--define', 'COLUMNS_PER_NPU=0'], 'Device error']]) {
    const html = write('stale.html', 'stale');
    write('stale.json', 'stale');
    const trace = words.includes(rows) && words.includes(failing) ? [] : ['--trace', 'stale.json'];
    grader('profile', ...words, '--shape', '8x8x8', '--html', html, ...trace);
    await page.goto(`file://${html}`);
    assert.equal(await page.textContent('.verdict.bad'), verdict);
    assert.match(await page.textContent('.notice.bad'), /\.c:\d+[^]*There is no profile/);
    if (trace.length > 0)
      assert.deepEqual(JSON.parse(readFileSync(join(scratch, 'stale.json'))), {traceEvents: []});
  }
});

test('a roofline has true figures, and no two of its texts meet', async (t) => {
  const page = await newPage(t);
  const softmax = profile(shipped('softmax/best.c'), '--case', '2');
  for (const [run, work] of [
           [softmax, 'useful'], [profile(banks, '--commands'), 'least'],
           [profile(cube), 'least']]) {
    await page.goto(run.url);
    const texts = await page.$$eval(
        '#roofline text',
        (all) => all.map(
            (text) => ({...text.getBoundingClientRect().toJSON(), text: text.textContent})));
    const {operations, bytes, results: [{cycles}]} = run.json;
    for (const [unit, count] of [[' per byte', bytes.moved], [' per cycle', cycles]]) {
      const {text} = texts.find(({text}) => /^\d/.test(text) && text.endsWith(unit));
      assert.ok(
          Math.abs(parseFloat(text.replaceAll(',', '')) * count / operations[work] - 1) < 0.01,
          text);
    }
    assert.equal(texts.some(({text}) => text.includes('multiply-adds')), run !== softmax);
    for (const [index, a] of texts.entries()) {
      for (const b of texts.slice(index + 1)) {
        const apart = a.right <= b.left || b.right <= a.left || a.bottom - 2 <= b.top ||
            b.bottom - 2 <= a.top;
        assert.ok(apart, `${a.text} meets ${b.text}`);
      }
    }
  }
});

test('advice leads to the line that it names, however often it is clicked', async (t) => {
  const page = await newPage(t);
  for (const run
           of [profile(shipped('softmax/best.c'), '--case', '2'),
               profile(shipped('matmul/npu_tiled.c'), '--case', '7')]) {
    await page.goto(run.url);
    const places = run.json.advice.flatMap(({place}) => place ? place.split(' ')[0] : []);
    assert.ok(places.length > 0);
    for (const [index, place] of [...places.entries(), ...places.entries()]) {
      const item = page.locator('#advice button').nth(index);
      assert.ok((await item.textContent()).includes(place));
      await item.click();
      assert.equal(await page.textContent('#quote b'), place);
      await assertOnScreen(page, '#quote');
      const named = await page.$eval('#source .named.marked', (row) => {
        const [box, pane] = [row, row.closest('#source')].map((one) => one.getBoundingClientRect());
        const isShown = box.top > pane.top && box.bottom < pane.bottom;
        return isShown &&
            `${row.parentNode.dataset.file}:${row.querySelector('.line').textContent}`;
      });
      assert.equal(named, place);
    }
  }
});

test('the tile order has a key, and a core number on each of many tiles', async (t) => {
  const run = profile(cube, '--commands');
  const page = await newPage(t);
  await page.addInitScript(() => {
    const {fillText} = CanvasRenderingContext2D.prototype;
    window.drawn = new Map();
    window.numbers = () => [...window.drawn].sort(([a], [b]) => a - b).map(([, core]) => core);
    CanvasRenderingContext2D.prototype.fillText = function(text, ...place) {
      if (this.canvas.closest('#tiles')) window.drawn.set(place[1], Number(text));
      fillText.call(this, text, ...place);
    };
  });
  await page.goto(run.url);
  await painted(page);
  const stores = run.json.commands.filter(({call}) => call === 'cube_fixpipe');
  assert.ok(stores.length >= 256);
  assert.match(await page.textContent('#rounds li'), /^round 1, 9/);
  const addressOf = (store) => BigInt(store.arguments.match(/=(\w+)/)[1]);
  const cores = stores.sort((a, b) => Number(addressOf(a) - addressOf(b))).map(({core}) => core);
  assert.deepEqual((await page.evaluate(() => window.numbers())).slice(0, 16), cores.slice(0, 16));
  await page.$eval('#tiles', (frame) => {
    window.drawn.clear();
    frame.scrollTo(0, frame.scrollHeight);
  });
  await painted(page);
  assert.deepEqual((await page.evaluate(() => window.numbers())).slice(-16), cores.slice(-16));

  await page.press('#tiles', 'ArrowDown');
  const {core, round} = await figuresIn(page, '#tile');
  assert.deepEqual([core, round], [`${cores[1]}`, cores[1] === cores[0] ? '2' : '1']);
  await assertOnScreen(page, '#tile');
});

test('a comparison has the figures of both kernels, and the message of a wrong one', async (t) => {
  const other = write(
      'other.c',
      readFileSync(rows, 'utf8').replace('ROWS 16', 'ROWS 4').replace('TERMS 0', 'TERMS 1'));
  const run = profile(rows, other, '--shape', '64x32x32', '--seed', '5');
  const page = await open(t, run, phone);
  const [a, b] = run.json.results.map(({cycles}) => cycles);
  assert.deepEqual(
      await page.locator('tr:has(th:text-is("cycles")) td').allTextContents(),
      [grouped(a), grouped(b), `+${grouped(b - a)}`]);
  assert.deepEqual(
      await page.locator('.verdict').allTextContents(), ['A: Pass', 'B: Wrong answer']);
  assert.equal(await page.textContent('.notice.bad pre'), run.json.results[1].message);
  assert.equal(
      await page.textContent('#changes td.bad'), `+${grouped(run.json.differences[0].cycles)}`);
  await assertFits(page);
});

test('pages are in Chinese on request, and fit a phone in the dark', async (t) => {
  const page = await newPage(t, {...phone, colorScheme: 'dark'});
  for (const words of [banks, cube, [rows, ...banks]]) {
    const run = profile(words, '--lang', 'zh');
    await page.goto(run.url);
    await painted(page);
    assert.equal(await page.getAttribute('html', 'lang'), 'zh');
    await assertFits(page);
    const own = await page.$eval('body', (body) => {
      for (const quoted of body.querySelectorAll('#source, code, pre')) quoted.remove();
      return body.innerText;
    });
    assert.doesNotMatch(own, /\b(the|of|and|cycles|per|to|in)\b/);
    assert.doesNotMatch(JSON.stringify(run.json), /\p{Script=Han}/u);
    assert.match(
        await page.$eval('body', (body) => getComputedStyle(body).backgroundColor),
        /^rgb\(\d\d, \d\d, \d\d\)$/);
  }
});

test('every remedy of a device has its Chinese', () => {
  const read = (name) => readFileSync(join(root, name), 'utf8');
  const catalog = JSON.parse(read('grader/report/zh/profile.json'));
  for (const file of ['bm1684/timing/losses.cc', 'ascend/timing/remedies.cc']) {
    const remedies =
        read(`device_model/${file}`).replace(/"\s+"/g, '').match(/"[^"\n]*\. [A-Z][^"\n]*"/g);
    assert.deepEqual(remedies.filter((remedy) => !catalog[remedy.slice(1, -1)]), []);
  }
});
