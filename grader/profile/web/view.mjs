// What the pictures show: a stretch of time, some cores, and what is marked.

import {clamp, find, firstAfter, run, tracks} from './run.mjs';

/** @import {Command, Kind, Track} from './run.mjs' */

const SHORTEST_VIEW = 20;

export const view = {
  start: 0,
  length: run.cycles,
  /** Empty for all cores. */
  core: '',
  /** @type {Set<number>} Indices into run.lines. */
  marked: new Set(),
  /** @type {Command | undefined} */
  command: undefined,
};

/** @type {(() => void)[]} */
export const painters = [];
let framePending = false;

export function redraw() {
  if (framePending) return;
  framePending = true;
  requestAnimationFrame(() => {
    framePending = false;
    for (const paint of painters) paint();
  });
}

export const shownTracks = () => tracks.filter((track) => ['', track.core].includes(view.core));
export const plotWidth = () => Math.max(1, find('#tracks').clientWidth);
export const timeAt = (/** @type {number} */ x) => view.start + x / plotWidth() * view.length;
export const isFaded = (/** @type {Kind} */ kind) =>
    view.marked.size > 0 && !view.marked.has(kind.line);

/**
 * @param {number} start
 * @param {number} length
 */
export function setView(start, length) {
  view.length = clamp(length, 1, run.cycles);
  view.start = clamp(start, 0, run.cycles - view.length);
  redraw();
}

/**
 * @param {number} factor
 * @param {number} around The time that stays in place.
 */
export function zoom(factor, around = view.start + view.length / 2) {
  const length = Math.min(run.cycles, Math.max(SHORTEST_VIEW, view.length / factor));
  setView(around - (around - view.start) * length / view.length, length);
}

/**
 * Moves and zooms no more than it takes to make a command plain to see.
 * @param {Command} command
 */
export function bringIntoView({track, index}) {
  const [start, end] = [track.starts[index], track.ends[index]];
  const isTiny = (end - start) / view.length * plotWidth() < 3;
  if (!isTiny && end > view.start && start < view.start + view.length) return;
  const length =
      isTiny ? Math.min(view.length, Math.max(SHORTEST_VIEW, 40 * (end - start))) : view.length;
  setView((start + end - length) / 2, length);
}

/**
 * Visits a track's events in a stretch of time, with their ends in pixels.
 * @param {Track} track
 * @param {{start: number, length: number}} stretch
 * @param {number} width
 * @param {(kind: Kind, left: number, right: number) => void} visit
 */
export function forEachIn(track, {start, length}, width, visit) {
  const scale = width / length;
  for (let index = firstAfter(track, start); track.starts[index] < start + length; ++index) {
    visit(
        track.kindAt(index), Math.max(track.starts[index] - start, 0) * scale,
        Math.min(track.ends[index] - start, length) * scale);
  }
}

/**
 * The command of a track at a pixel, or the nearest within reach of it.
 * @param {Track} track
 * @param {number} x
 * @param {number} reach
 * @returns {Command | undefined}
 */
export function commandNear(track, x, reach) {
  const time = timeAt(x);
  const next = firstAfter(track, time);
  const ahead = (track.starts[next] ?? Infinity) - time;
  const behind = time - (track.ends[next - 1] ?? -Infinity);
  if (Math.min(ahead, behind) > reach * view.length / plotWidth()) return undefined;
  return {track, index: ahead <= behind ? next : next - 1};
}

/**
 * The style sheet holds all colours, and the page's keys wear them.
 * @param {string} name
 */
export const colourOf = (name) => getComputedStyle(find(`.swatch.${name}`)).color;

/**
 * Clears a canvas, and gives it as many pixels as the screen has there.
 * @param {HTMLElement} element
 * @param {number} height
 */
export function penFor(element, height) {
  const canvas = /** @type {HTMLCanvasElement} */ (element);
  canvas.style.height = `${height}px`;
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.scale(devicePixelRatio, devicePixelRatio);
  const {fontFamily, color} = getComputedStyle(canvas);
  pen.font = `11px ${fontFamily}`;
  pen.textBaseline = 'middle';
  pen.fillStyle = pen.strokeStyle = color;
  return pen;
}

/**
 * Outlines a part of a picture in the colour of the text.
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} box Left, top, width and height.
 */
export function outline(pen, [left, top, width, height]) {
  pen.globalAlpha = 1;
  pen.strokeStyle = getComputedStyle(document.body).color;
  pen.lineWidth = 2;
  pen.strokeRect(left, top, Math.max(1, width), height);
}

/**
 * The left edge and the width of a command, cut off just outside the plot.
 * @param {Command} command
 */
export function spanOf({track, index}) {
  const width = plotWidth();
  const [left, right] = [track.starts[index], track.ends[index]].map(
      (time) => clamp((time - view.start) / view.length * width, -4, width + 4));
  return [left, right - left];
}

addEventListener('resize', redraw);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);
