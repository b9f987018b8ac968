// Draws the tracks and, under them on the same axis, the on-chip memories. Commands that share a
// pixel are merged as they are read, so a frame paints a few shapes per pixel at any zoom.

/**
 * As PageJson writes it. A track's events are triples: gap since the last one, length, kind. A kind
 * is line, bytes, useful and padded operations, units, and then scratchpad, begin, end and written
 * for each range that it touches.
 * @typedef {{engine: string, core: string, role: string, events: number[]}} Track
 * @typedef {{name: string, bytes: number, banks: number}} Scratchpad
 * @typedef {{cycles: number, unitName: string, lines: string[], kinds: number[][],
 *            scratchpads: Scratchpad[], tracks: Track[]}} Run
 */

const LABEL_WIDTH = 104;
const AXIS_HEIGHT = 20;
const FIRST_RANGE = 5;
/** @type {Record<string, number>} */
const HUES = {
  control: 275,
  transfer: 212,
  compute: 28
};

const element = (/** @type {string} */ id) =>
    /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element('timeline'));
const coreChoice = /** @type {HTMLSelectElement} */ (element('core'));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
/** @type {Run} */
const run = JSON.parse(element('run').textContent ?? '');

const tracks = run.tracks.map(({engine, core, role, events}) => {
  const starts = new Float64Array(events.length / 3);
  const ends = new Float64Array(starts.length);
  for (let index = 0, time = 0; index < starts.length; ++index) {
    starts[index] = time += events[3 * index];
    ends[index] = time += events[3 * index + 1];
  }
  const kindAt = (/** @type {number} */ index) => run.kinds[events[3 * index + 2]];
  return {engine, core, hue: HUES[role], starts, ends, kindAt};
});
/** @typedef {typeof tracks[0]} Row */

const view = {
  start: 0,
  length: run.cycles
};
/** @type {Set<number>} */
let selectedLines = new Set();
let framePending = false;

const grouped = (/** @type {number} */ value) => Math.round(value).toLocaleString('en');
const themeColour = (/** @type {string} */ name) => getComputedStyle(canvas).getPropertyValue(name);
const shownRows = () => tracks.filter((row) => ['', row.core].includes(coreChoice.value));
const rowHeight = () => Math.max(2, Math.min(26, Math.floor(600 / shownRows().length)));
const plotWidth = () => Math.max(1, canvas.clientWidth - LABEL_WIDTH);
const timeAt = (/** @type {number} */ x) =>
    view.start + (x - LABEL_WIDTH) / plotWidth() * view.length;

/**
 * The first event of a row that ends after a time.
 * @param {Row} row
 * @param {number} time
 */
function firstAfter(row, time) {
  let low = 0;
  for (let high = row.ends.length; low < high;) {
    const middle = (low + high) >> 1;
    if (row.ends[middle] > time) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/**
 * Visits a row's events in view, with their ends in pixels from the left of the plot.
 * @param {Row} row
 * @param {(kind: number[], left: number, right: number) => void} visit
 */
function forEachInView(row, visit) {
  const scale = plotWidth() / view.length;
  const end = view.start + view.length;
  for (let index = firstAfter(row, view.start); row.starts[index] < end; ++index) {
    visit(
        row.kindAt(index), Math.max(row.starts[index] - view.start, 0) * scale,
        (Math.min(row.ends[index], end) - view.start) * scale);
  }
}

/**
 * @param {Row} row
 * @param {number} line
 */
function colourOf(row, line) {
  const faded = selectedLines.size > 0 && !selectedLines.has(line);
  return `hsl(${row.hue} ${faded ? 8 : 70}% ${(faded ? 66 : 42) + line % 4 * 5}%)`;
}

function drawAxis() {
  const decade = 10 ** Math.floor(Math.log10(view.length * 90 / plotWidth()));
  const fits = (/** @type {number} */ step) => step * plotWidth() / view.length >= 90;
  const step = Math.max(1, [decade, 2 * decade, 5 * decade].find(fits) ?? 10 * decade);
  const end = view.start + view.length;
  pen.fillText('cycles', 0, 12);
  for (let time = Math.ceil(view.start / step) * step; time < end; time += step) {
    const x = LABEL_WIDTH + (time - view.start) / view.length * plotWidth();
    pen.fillRect(x, 2, 1, AXIS_HEIGHT - 4);
    pen.fillText(grouped(time), x + 4, 12);
  }
}

/**
 * A wide command is a bar. Narrow ones shade their pixel by how much of it they cover.
 * @param {Row} row
 * @param {number} top
 * @param {number} height
 */
function drawRow(row, top, height) {
  const cover = new Float32Array(plotWidth() + 1);
  const lineAt = new Int32Array(cover.length);
  forEachInView(row, ([line], left, right) => {
    if (right - left < 3) {
      for (let x = Math.floor(left); x < right; ++x) {
        if (cover[x] === 0 || !selectedLines.has(lineAt[x])) lineAt[x] = line;
        cover[x] += Math.min(right, x + 1) - Math.max(left, x);
      }
      return;
    }
    pen.fillStyle = colourOf(row, line);
    pen.fillRect(LABEL_WIDTH + left, top, right - left - 0.5, height);
    if (height < 14 || right - left < 48) return;
    pen.fillStyle = 'white';
    pen.fillText(
        run.lines[line].slice(0, (right - left - 8) / 6.7), LABEL_WIDTH + left + 4,
        top + height / 2 + 4);
  });
  cover.forEach((share, x) => {
    if (share === 0) return;
    pen.globalAlpha = Math.min(1, 0.15 + share);
    pen.fillStyle = colourOf(row, lineAt[x]);
    pen.fillRect(LABEL_WIDTH + x, top, 1, height);
  });
  pen.globalAlpha = 1;
}

/**
 * Addresses run downwards. A range is strong while it is written and pale while it is read.
 * @param {number} pad
 * @param {number} top
 * @param {number} height
 */
function drawScratchpad(pad, top, height) {
  const {name, bytes, banks} = run.scratchpads[pad];
  pen.fillStyle = themeColour('--ink');
  pen.fillText(name, 0, top + 11);
  pen.fillText(`${bytes / 1024} KiB`, 0, top + 25);
  pen.fillStyle = themeColour('--panel');
  for (let bank = 0; bank < banks; ++bank) {
    pen.fillRect(LABEL_WIDTH, top + bank * height / banks, plotWidth(), height / banks - 1);
  }
  const isMapped = (/** @type {Row} */ row) => coreChoice.value || /^$| 0$/.test(row.core);
  for (const row of shownRows().filter(isMapped)) {
    /** @type {Map<number, number>} How far each band of pixels has been painted. */
    const painted = new Map();
    forEachInView(row, (kind, left, right) => {
      for (let field = FIRST_RANGE; field < kind.length; field += 4) {
        if (kind[field] !== pad) continue;
        const y = Math.floor(kind[field + 1] / bytes * height);
        const rows =
            Math.max(1, Math.min(height, Math.floor(kind[field + 2] / bytes * height)) - y);
        const band = (y * height + rows) * 2 + kind[field + 3];
        const from = Math.max(Math.floor(left), painted.get(band) ?? 0);
        if (from >= right) continue;
        painted.set(band, Math.ceil(right));
        pen.globalAlpha = kind[field + 3] ? 0.9 : 0.35;
        pen.fillStyle = colourOf(row, kind[0]);
        pen.fillRect(LABEL_WIDTH + from, top + y, Math.ceil(right) - from, rows);
      }
    });
  }
  pen.globalAlpha = 1;
}

function draw() {
  framePending = false;
  const rows = shownRows();
  const height = rowHeight();
  const padHeight = Math.max(40, Math.floor(160 / run.scratchpads.length));
  const padsTop = AXIS_HEIGHT + rows.length * height + 6;
  const totalHeight = padsTop + run.scratchpads.length * (padHeight + 6);
  canvas.style.height = `${totalHeight}px`;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = totalHeight * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '11px ui-monospace, monospace';
  pen.fillStyle = themeColour('--muted');
  drawAxis();
  let labelledTo = 0;
  rows.forEach((row, index) => {
    const top = AXIS_HEIGHT + index * height;
    const roomy = height >= 12;
    if (roomy || (top >= labelledTo && row.core !== rows[index - 1]?.core)) {
      pen.fillStyle = themeColour('--ink');
      pen.fillText(
          roomy ? `${row.core} ${row.engine}`.trim() : row.core, 0,
          top + Math.max(8, height / 2 + 2));
      labelledTo = top + 12;
    }
    drawRow(row, top, roomy ? height - 4 : height);
  });
  run.scratchpads.forEach(
      (_, pad) => drawScratchpad(pad, padsTop + pad * (padHeight + 6), padHeight));
}

function redraw() {
  if (!framePending) requestAnimationFrame(draw);
  framePending = true;
}

/**
 * @param {number} start
 * @param {number} length
 */
function setView(start, length) {
  view.length = length;
  view.start = Math.max(0, Math.min(start, run.cycles - length));
  redraw();
}

/**
 * @param {number} factor
 * @param {number} around The time that stays in place.
 */
function zoom(factor, around = view.start + view.length / 2) {
  const length = Math.min(run.cycles, Math.max(20, view.length / factor));
  setView(around - (around - view.start) * length / view.length, length);
}

/** @param {MouseEvent} mouse */
function commandUnder(mouse) {
  const row = shownRows()[Math.floor((mouse.offsetY - AXIS_HEIGHT) / rowHeight())];
  if (!row || mouse.offsetX < LABEL_WIDTH) return undefined;
  const index = firstAfter(row, timeAt(mouse.offsetX));
  return row.starts[index] <= timeAt(mouse.offsetX + 2) ? {row, index} : undefined;
}

/** @param {{row: Row, index: number}} command */
function describe({row, index}) {
  const [line, bytes, useful, padded, units] = row.kindAt(index);
  return [
    `${row.core} ${row.engine}: ${run.lines[line]}`,
    `${grouped(row.ends[index] - row.starts[index])} cycles from ${grouped(row.starts[index])}`,
    bytes && `${grouped(bytes)} bytes`,
    padded && `${grouped(100 * useful / padded)}% useful`,
    units && `${run.unitName}s: ${units}`,
  ].filter(Boolean)
      .join(' · ');
}

const linked = [...document.querySelectorAll('[data-lines]')].map(
    (node) => ({
      node: /** @type {HTMLElement} */ (node),
      lines: (node.getAttribute('data-lines') ?? '').split(' ').map(Number),
    }));

/** @param {number} line */
function scrollSourceTo(line) {
  // Of a call and its callers, the line that stands for the fewest others tells most.
  const [telling] =
      linked.filter((link) => link.lines.includes(line) && element('source').contains(link.node))
          .sort((a, b) => a.lines.length - b.lines.length);
  if (telling) element('source').scrollTop = telling.node.offsetTop - 150;
}

/** @param {number[]} lines */
function select(lines) {
  selectedLines = new Set(lines);
  for (const link of linked) {
    link.node.classList.toggle('selected', link.lines.some((line) => selectedLines.has(line)));
  }
  redraw();
}

for (const {node, lines} of linked) {
  node.onclick = () => {
    select(node.classList.contains('selected') ? [] : lines);
    if (!element('source').contains(node)) scrollSourceTo(lines[0]);
  };
}

let draggedPixels = 0;
canvas.addEventListener('pointerdown', (pointer) => {
  draggedPixels = 0;
  canvas.setPointerCapture(pointer.pointerId);
});
canvas.addEventListener('pointermove', (pointer) => {
  if (pointer.buttons) {
    draggedPixels += Math.abs(pointer.movementX);
    setView(view.start - pointer.movementX * view.length / plotWidth(), view.length);
  }
  const command = commandUnder(pointer);
  element('detail').textContent = command ? describe(command) : '';
});
canvas.addEventListener('click', (mouse) => {
  if (draggedPixels >= 4) return;
  const command = commandUnder(mouse);
  const lines = command ? [command.row.kindAt(command.index)[0]] : [];
  select(lines);
  lines.forEach(scrollSourceTo);
});
canvas.addEventListener('wheel', (wheel) => {
  wheel.preventDefault();
  zoom(1.3 ** -Math.sign(wheel.deltaY), timeAt(wheel.offsetX));
});
element('zoom-in').onclick = () => zoom(3);
element('zoom-out').onclick = () => zoom(1 / 3);
element('whole-run').onclick = () => setView(0, run.cycles);

const cores = [...new Set(tracks.map((row) => row.core))];
coreChoice.append(new Option('All cores', ''), ...cores.map((core) => new Option(core)));
coreChoice.hidden = cores.length === 1;
coreChoice.onchange = redraw;
addEventListener('resize', redraw);
matchMedia('(prefers-color-scheme: dark)').onchange = redraw;
scrollSourceTo(0);
draw();
