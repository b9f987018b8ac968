// The run, as page_data.cc writes it.

/**
 * A kind is all that is known of a command but its time. Loops repeat few of them.
 * @typedef {{pad: number, begin: number, end: number, written: boolean}} Use
 * @typedef {{line: number, bytes: number, useful: number, padded: number, units: number,
 *            conflictBanks: number, conflictCycles: number, uses: Use[]}} Kind
 * @typedef {{call: string, place: string, engine: string, cycles: number, row: string}} Line
 * @typedef {{name: string, bytes: number, banks: number}} Scratchpad
 * @typedef {{engine: string, core: string, role: string, starts: Float64Array, ends: Float64Array,
 *            kindAt: (index: number) => Kind}} Track
 * @typedef {{track: Track, index: number}} Command
 */

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export const find = (selector, within = document) =>
    /** @type {HTMLElement} */ (within.querySelector(selector));

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export const findAll = (selector, within = document) =>
    /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * A track's events are triples: the gap since the last one, the length and the kind.
 * @type {{cycles: number, lines: Line[], kinds: number[][], scratchpads: Scratchpad[],
 *         tracks: {engine: string, core: string, role: string, events: number[]}[],
 *         tiles: number[][]}}
 */
export const run = JSON.parse(find('#run').textContent ?? '');

/** @type {Kind[]} */
const kinds = run.kinds.map((fields) => {
  const [line, bytes, useful, padded, units, conflictBanks, conflictCycles, ...rest] = fields;
  const uses = [];
  for (let at = 0; at < rest.length; at += 4) {
    uses.push({pad: rest[at], begin: rest[at + 1], end: rest[at + 2], written: rest[at + 3] > 0});
  }
  return {line, bytes, useful, padded, units, conflictBanks, conflictCycles, uses};
});

/** @type {Track[]} */
export const tracks = run.tracks.map(({engine, core, role, events}) => {
  const starts = new Float64Array(events.length / 3);
  const ends = new Float64Array(starts.length);
  for (let index = 0, time = 0; index < starts.length; ++index) {
    starts[index] = time += events[3 * index];
    ends[index] = time += events[3 * index + 1];
  }
  return {engine, core, role, starts, ends, kindAt: (index) => kinds[events[3 * index + 2]]};
});

/**
 * The first event of a track that ends after a time.
 * @param {Track} track
 * @param {number} time
 */
export function firstAfter(track, time) {
  let low = 0;
  for (let high = track.ends.length; low < high;) {
    const middle = (low + high) >> 1;
    if (track.ends[middle] > time) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/**
 * The first and the last bank in which a use has a byte.
 * @param {Use} use
 */
export function banksOf({pad, begin, end}) {
  const {bytes, banks} = run.scratchpads[pad];
  return [begin, end - 1].map((address) => Math.floor(address * banks / bytes));
}

/** @param {number} mask */
export const bitsOf =
    (mask) => [...mask.toString(2)].reverse().flatMap((bit, at) => +bit ? at : []);

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

export const grouped = (/** @type {number} */ value) => Math.round(value).toLocaleString('en');
export const hexadecimal = (/** @type {number} */ value) => `0x${value.toString(16)}`;
export const percent = (/** @type {number} */ share) =>
    `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
