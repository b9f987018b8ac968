// Draws the on-chip memories on the timeline's axis. Addresses run downwards.

import {banksOf, bitsOf, clamp, find, findAll, run} from './run.mjs';
import {colourOf, commandNear, forEachIn, isFaded, outline, painters, penFor, plotWidth, shownTracks, spanOf, view} from './view.mjs';

/** @import {Command, Track, Use} from './run.mjs' */

const THINNEST_PIECE = 3;

const bankHeight = (/** @type {number} */ pad) => run.scratchpads[pad].banks > 1 ? 24 : 52;

/** @type {Map<Use, number[][]>} */
const knownPieces = new Map();

/**
 * The top and the height of a use in each of its banks. One byte in a bank can cost a conflict, so
 * pieces are rounded outwards, and never into a neighbouring bank.
 * @param {Use} use
 */
function piecesOf(use) {
  let pieces = knownPieces.get(use);
  if (pieces) return pieces;
  const {bytes, banks} = run.scratchpads[use.pad];
  const room = bankHeight(use.pad) - 1;
  const [first, last] = banksOf(use);
  pieces = [];
  for (let bank = first; bank <= last; ++bank) {
    const pixel = (/** @type {number} */ address) => (address * banks / bytes - bank) * room;
    const top = clamp(Math.floor(pixel(use.begin)), 0, room - THINNEST_PIECE);
    const bottom = clamp(Math.ceil(pixel(use.end)), top + THINNEST_PIECE, room);
    pieces.push([bank * (room + 1) + top, bottom - top]);
  }
  knownPieces.set(use, pieces);
  return pieces;
}

/** @type {Map<Track, Set<number>>} */
const knownPads = new Map();

/** @param {Track} track */
function padsOf(track) {
  let pads = knownPads.get(track);
  if (pads) return pads;
  pads = new Set();
  for (let index = 0; index < track.starts.length; ++index) {
    for (const use of track.kindAt(index).uses) pads.add(use.pad);
  }
  knownPads.set(track, pads);
  return pads;
}

/**
 * The tracks of one core that uses a memory: the chosen command's core if it does, or the first.
 * @param {number} pad
 */
function tracksIn(pad) {
  const users = shownTracks().filter((track) => padsOf(track).has(pad));
  const core = (users.find((track) => track.core === view.command?.track.core) ?? users[0])?.core;
  return users.filter((track) => track.core === core);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Track} track
 * @param {number} pad
 * @param {Uint8Array[]} conflicts For each bank, the pixels at which one is charged.
 */
function drawUses(pen, track, pad, conflicts) {
  /** @type {Map<number, number>} How far each band of pixels has been painted. */
  const painted = new Map();
  pen.fillStyle = colourOf(track.role);
  forEachIn(track, view, plotWidth(), (kind, left, right) => {
    const faded = isFaded(kind);
    for (const use of kind.uses) {
      if (use.pad !== pad) continue;
      for (const [top, height] of piecesOf(use)) {
        const band = (top * 256 + height) * 4 + (use.written ? 2 : 0) + (faded ? 1 : 0);
        const from = Math.max(Math.floor(left), painted.get(band) ?? 0);
        if (from >= right) continue;
        painted.set(band, Math.ceil(right));
        pen.globalAlpha = (use.written ? 1 : 0.45) * (faded ? 0.25 : 1);
        pen.fillRect(from, top, Math.ceil(right) - from, height);
      }
    }
    if (!kind.conflictBanks || kind.uses[0].pad !== pad) return;
    for (const bank of bitsOf(kind.conflictBanks)) {
      conflicts[bank].fill(1, Math.floor(left), Math.ceil(right));
    }
  });
  pen.globalAlpha = 1;
}

/**
 * Frames and hatches a bank, so that a conflict does not depend on its colour to be seen.
 * @param {CanvasRenderingContext2D} pen
 * @param {Uint8Array} pixels
 * @param {number} top
 * @param {number} height
 */
function drawConflicts(pen, pixels, top, height) {
  if (pixels.includes(1)) pen.strokeStyle = colourOf('conflict');
  for (let left = pixels.indexOf(1), right; left >= 0; left = pixels.indexOf(1, right)) {
    right = pixels.indexOf(0, left);
    pen.save();
    pen.beginPath();
    pen.rect(left, top, Math.max(3, right - left), height);
    pen.clip();
    pen.lineWidth = 3;
    pen.stroke();
    pen.beginPath();
    for (let x = left - height; x < right; x += 9) {
      pen.moveTo(x, top + height);
      pen.lineTo(x + height, top);
    }
    pen.lineWidth = 1;
    pen.stroke();
    pen.restore();
  }
}

/**
 * @param {HTMLElement} map
 * @param {number} pad
 */
function drawMemory(map, pad) {
  const users = tracksIn(pad);
  map.hidden = users.length === 0;
  if (map.hidden) return;
  find('.owner', map).textContent = users[0].core;
  const height = bankHeight(pad);
  const {banks} = run.scratchpads[pad];
  const pen = penFor(find('canvas', map), banks * height);
  const conflicts = Array.from({length: banks}, () => new Uint8Array(plotWidth() + 2));
  for (let bank = 1; bank < banks; ++bank) pen.fillRect(0, bank * height - 1, plotWidth(), 1);
  for (const track of users) drawUses(pen, track, pad, conflicts);
  conflicts.forEach((pixels, bank) => drawConflicts(pen, pixels, bank * height, height - 1));
  if (!view.command || !users.includes(view.command.track)) return;
  const [left, width] = spanOf(view.command);
  for (const use of view.command.track.kindAt(view.command.index).uses) {
    if (use.pad !== pad) continue;
    for (const [top, high] of piecesOf(use)) outline(pen, [left, top, width, high]);
  }
}

/**
 * The command that is drawn nearest to a point of a memory's map, within the point's bank.
 * @param {number} pad
 * @param {number} x
 * @param {number} y
 * @param {number} reach
 */
export function commandInMemory(pad, x, y, reach) {
  const bankAt = (/** @type {number} */ pixel) => Math.floor(pixel / bankHeight(pad));
  /** @type {Command | undefined} */
  let nearest;
  let least = Infinity;
  for (const track of tracksIn(pad)) {
    const command = commandNear(track, x, reach);
    if (!command) continue;
    const kind = track.kindAt(command.index);
    for (const [top, height] of kind.uses.filter((use) => use.pad === pad).flatMap(piecesOf)) {
      const distance = Math.max(0, top - y, y - top - height);
      const isNear = distance <= reach || bitsOf(kind.conflictBanks).includes(bankAt(y));
      if (bankAt(top) !== bankAt(y) || !isNear || distance > least) continue;
      [nearest, least] = [command, distance];
    }
  }
  return nearest;
}

/**
 * @param {number} pad
 * @param {number} y
 */
export function addressAt(pad, y) {
  const {bytes, banks} = run.scratchpads[pad];
  return clamp(Math.floor(y / bankHeight(pad) / banks * bytes), 0, bytes - 1);
}

painters.push(() => findAll('.memory').forEach(drawMemory));
