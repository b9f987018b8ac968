// What the reader has chosen: a command, or the commands of some lines. A panel at the foot of the
// window shows its figures, its source and its places in the run, wherever the page is scrolled to.

import {commandFigures, commandTitle, figuresFrom} from './figures.mjs';
import {find, findAll, grouped, percent, run, tracks} from './run.mjs';
import {bringIntoView, colourOf, forEachIn, painters, penFor, redraw, shownTracks, view} from './view.mjs';

/** @import {Command} from './run.mjs' */

const OVERVIEW_HEIGHT = 14;

const panel = find('#selection');
const source = find('#source');
const links = findAll('[data-lines]');
const linesOf = (/** @type {HTMLElement} */ link) =>
    (link.dataset.lines ?? '').split(' ').map(Number);
/** @type {HTMLElement | undefined} Where the focus returns to when the panel closes. */
let chosenFrom;

/**
 * Scrolls the page just so far that the panel does not cover a stretch of the window.
 * @param {number} top
 * @param {number} bottom
 */
export function keepInSight(top, bottom) {
  const limit = (panel.hidden ? innerHeight : panel.getBoundingClientRect().top) - 8;
  if (top < 0 || bottom > limit) scrollBy(0, Math.min(top - 32, Math.max(0, bottom - limit)));
}

/**
 * Shows a row in the source, and quotes it in the panel.
 * @param {HTMLElement | null} row
 */
function showRow(row) {
  find('.named', source)?.classList.remove('named');
  find('#quote').hidden = find('#to-source').hidden = !row;
  if (!row) return;
  row.classList.add('named');
  if (!source.contains(chosenFrom ?? null)) {
    source.scrollTo(0, row.offsetTop - source.clientHeight / 2);
  }
  const file = /** @type {HTMLElement} */ (row.closest('section'));
  find('#quote b').textContent = `${file.dataset.file}:${find('.line', row).textContent}`;
  // A call often goes on over the next lines.
  const texts = [];
  for (let next = /** @type {Element | null} */ (row); next && texts.length < 3;) {
    texts.push(find('code', next).textContent ?? '');
    next = /[;{}]/.test(texts.at(-1) ?? '') ? null : next.nextElementSibling;
  }
  find('#quote code').textContent = texts.map((text) => text.trim()).join(' ');
}

/**
 * @param {{from: HTMLElement, lines: number[], title: string, figures: Node, command?: Command}} _
 */
function choose({from, lines, title, figures, command}) {
  chosenFrom = from;
  view.marked = new Set(lines);
  view.command = command;
  for (const link of links) {
    link.classList.toggle('marked', linesOf(link).some((line) => view.marked.has(line)));
    link.ariaCurrent = link === from ? 'true' : null;
  }
  find('h2', panel).textContent = title;
  find('dl', panel).replaceChildren(figures);
  showRow(source.contains(from) ? from : document.getElementById(run.lines[lines[0]].row));
  panel.hidden = false;
  document.documentElement.style.setProperty('--covered', `${panel.offsetHeight}px`);
  redraw();
}

/** @param {Command} command */
export function chooseCommand(command) {
  choose({
    from: find('#timeline'),
    lines: [command.track.kindAt(command.index).line],
    title: commandTitle(command),
    figures: commandFigures(command),
    command,
  });
}

/** @param {HTMLElement} link */
function chooseLines(link) {
  const lines = linesOf(link);
  const figures = new DocumentFragment();
  /** @type {Map<string, number>} */
  const busy = new Map();
  for (const {engine, cycles} of lines.map((line) => run.lines[line])) {
    busy.set(engine, (busy.get(engine) ?? 0) + cycles);
  }
  for (const [engine, cycles] of busy) {
    const share = percent(cycles / run.cycles);
    figures.append(figuresFrom('#line-figures', {engine, cycles: grouped(cycles), share}));
  }
  const calls = new Set(lines.map((line) => run.lines[line].call));
  const title = [...calls].slice(0, 3).join(', ') + (calls.size > 3 ? ', …' : '');
  choose({from: link, lines, title, figures});
}

export function clearChoice() {
  if (panel.contains(document.activeElement)) chosenFrom?.focus({preventScroll: true});
  view.marked = new Set();
  view.command = undefined;
  for (const link of links) {
    link.classList.remove('marked', 'named');
    link.ariaCurrent = null;
  }
  panel.hidden = true;
  document.documentElement.style.removeProperty('--covered');
  redraw();
}

/** The first marked command on the cores in view, or the first that a conflict was charged to. */
function firstMarked(inConflict = false) {
  const firsts = shownTracks().flatMap((track) => {
    const index = track.starts.findIndex((_, at) => {
      const kind = track.kindAt(at);
      return view.marked.has(kind.line) && (!inConflict || kind.conflictBanks > 0);
    });
    return index < 0 ? [] : [{track, index}];
  });
  return firsts.sort((a, b) => a.track.starts[a.index] - b.track.starts[b.index]).at(0);
}

/** @type {{marked?: Set<number>, look?: string}} What the overview shows now. */
let overviewOf = {};

function drawOverview() {
  if (panel.hidden) return;
  const canvas = find('#overview');
  const width = canvas.clientWidth;
  const look = `${width} ${colourOf('transfer')}`;
  if (overviewOf.marked === view.marked && overviewOf.look === look) return;
  overviewOf = {marked: view.marked, look};
  const pen = penFor(canvas, OVERVIEW_HEIGHT);
  for (const track of tracks) {
    let paintedTo = 0;
    pen.fillStyle = colourOf(track.role);
    forEachIn(track, {start: 0, length: run.cycles}, width, (kind, left, right) => {
      if (right <= paintedTo || !view.marked.has(kind.line)) return;
      paintedTo = Math.ceil(right);
      pen.fillRect(Math.floor(left), 0, paintedTo - Math.floor(left), OVERVIEW_HEIGHT);
    });
  }
}

/**
 * Makes a long list one stop for the Tab key, in which the arrow keys move.
 * @param {HTMLElement} list
 */
function letArrowsMoveIn(list) {
  const stops = findAll('button', list);
  const makeTheStop = (/** @type {EventTarget | null} */ chosen) => {
    for (const stop of stops) stop.tabIndex = stop === chosen ? 0 : -1;
  };
  makeTheStop(stops[0]);
  list.addEventListener('focusin', ({target}) => target !== list && makeTheStop(target));
  list.addEventListener('keydown', (key) => {
    const at = stops.indexOf(/** @type {HTMLElement} */ (key.target));
    const next = {ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: stops.length - 1}[key.key];
    if (at < 0 || next === undefined || !stops[next]) return;
    key.preventDefault();
    stops[next].focus();
  });
}

for (const link of links) {
  link.addEventListener('click', () => {
    chooseLines(link);
    const conflict = link.closest('#conflicts') && firstMarked(true);
    if (conflict) bringIntoView(conflict);
    const {top, bottom} = link.getBoundingClientRect();
    keepInSight(top, bottom);
  });
}
findAll('[data-arrows]').forEach(letArrowsMoveIn);

find('#to-source').addEventListener('click', () => {
  const row = find('.named', source);
  source.scrollTo(0, row.offsetTop - source.clientHeight / 2);
  row.scrollIntoView({block: 'center', inline: 'start'});
  row.focus({preventScroll: true});
});
find('#to-timeline').addEventListener('click', () => {
  const command = view.command ?? firstMarked();
  if (command) bringIntoView(command);
  find('#timeline').scrollIntoView();
  find('#timeline').focus({preventScroll: true});
});
find('#close').addEventListener('click', clearChoice);
addEventListener('keydown', ({key}) => key === 'Escape' && clearChoice());

painters.push(drawOverview);
const costliestRow = document.getElementById(run.lines[0]?.row);
if (costliestRow) source.scrollTo(0, costliestRow.offsetTop - source.clientHeight / 2);
