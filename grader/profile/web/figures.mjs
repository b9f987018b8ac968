// Lists of figures, and the tooltip that shows them. Their words are in the page's templates.

import {banksOf, bitsOf, clamp, find, findAll, grouped, hexadecimal, percent, run} from './run.mjs';

/** @import {Command, Use} from './run.mjs' */

/**
 * A copy of a template's list, with the entries that have a value.
 * @param {string} id
 * @param {Record<string, string | number>} values
 */
export function figuresFrom(id, values) {
  const list = document.importNode(/** @type {HTMLTemplateElement} */ (find(id)).content, true);
  for (const field of findAll('[data-field]', list)) {
    const value = values[field.dataset.field ?? ''];
    if (value) {
      field.textContent = `${value}`;
    } else {
      field.closest('div')?.remove();
    }
  }
  return list;
}

/** @param {Use} use */
function useText(use) {
  const {name, banks} = run.scratchpads[use.pad];
  const range = `${hexadecimal(use.begin)}–${hexadecimal(use.end - 1)}`;
  if (banks === 1) return `${name} ${range}`;
  const [first, last] = banksOf(use);
  const {bank = '', banks: several = ''} = find('#command-figures').dataset;
  return `${range} (${first === last ? `${bank} ${first}` : `${several} ${first}–${last}`})`;
}

/** @param {Command} command */
export function commandTitle({track, index}) {
  const {call, place} = run.lines[track.kindAt(index).line];
  return `${call} · ${place}`;
}

/** @param {Command} command */
export function commandFigures({track, index}) {
  const kind = track.kindAt(index);
  const uses = (/** @type {boolean} */ written) =>
      [...new Set(kind.uses.filter((use) => use.written === written).map(useText))].join('\n');
  return figuresFrom('#command-figures', {
    engine: `${track.core} ${track.engine}`.trim(),
    start: grouped(track.starts[index]),
    cycles: grouped(track.ends[index] - track.starts[index]),
    bytes: kind.bytes && grouped(kind.bytes),
    useful: kind.padded && percent(kind.useful / kind.padded),
    units: track.core ? 0 : kind.units,
    reads: uses(false),
    writes: uses(true),
    conflictBanks: bitsOf(kind.conflictBanks).join(', '),
    conflictCycles: kind.conflictCycles && grouped(kind.conflictCycles),
  });
}

const tooltip = find('#tooltip');

/**
 * Shows figures beside a point of the window, on the side that has room for them.
 * @param {{clientX: number, clientY: number}} point
 * @param {string} title
 * @param {Node} figures
 */
export function showTooltip({clientX, clientY}, title, figures) {
  find('b', tooltip).textContent = title;
  find('dl', tooltip).replaceChildren(figures);
  tooltip.hidden = false;
  const {clientWidth, clientHeight} = document.documentElement;
  const {offsetWidth: width, offsetHeight: height} = tooltip;
  const top = clientY + 18 + height <= clientHeight ? clientY + 18 : clientY - 18 - height;
  tooltip.style.left = `${clamp(clientX + 12, 4, clientWidth - width - 4)}px`;
  tooltip.style.top = `${clamp(top, 0, clientHeight - height)}px`;
}

export function hideTooltip() {
  tooltip.hidden = true;
}

addEventListener('scroll', hideTooltip);
