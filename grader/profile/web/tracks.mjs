// Draws the axis and the engines' tracks. Commands that share a pixel are merged as they are read,
// so a frame paints a few shapes per pixel at any zoom.

import {clamp, find, grouped, run} from './run.mjs';
import {colourOf, commandNear, forEachIn, isFaded, outline, painters, penFor, plotWidth, shownTracks, spanOf, view} from './view.mjs';

/** @import {Track} from './run.mjs' */

const AXIS_HEIGHT = 22;
const LABEL_HEIGHT = 14;
const LETTER_WIDTH = 6.7;
const ON_BAR = '#10151c';

export const trackHeight = () => clamp(Math.floor(480 / shownTracks().length), 2, 28);

function drawAxis() {
  const pen = penFor(find('#axis'), AXIS_HEIGHT);
  const end = view.start + view.length;
  const scale = plotWidth() / view.length;
  const room = pen.measureText(grouped(end)).width + 24;
  const decade = 10 ** Math.floor(Math.log10(room / scale));
  const step = Math.max(1, decade * ([1, 2, 5].find((n) => n * decade * scale >= room) ?? 10));
  for (let time = Math.ceil(view.start / step) * step; time < end; time += step) {
    const x = Math.round((time - view.start) * scale);
    pen.fillRect(x, 5, 1, AXIS_HEIGHT);
    const fits = x + 4 + pen.measureText(grouped(time)).width <= plotWidth();
    if (fits) pen.fillText(grouped(time), x + 4, AXIS_HEIGHT / 2);
  }
  find('#stretch').textContent = `${grouped(view.start)} – ${grouped(end)}`;
}

/**
 * A wide command is a bar. Narrow ones shade their pixel by how much of it they cover.
 * @param {CanvasRenderingContext2D} pen
 * @param {Track} track
 * @param {number} top
 * @param {number} height
 */
function drawTrack(pen, track, top, height) {
  const width = plotWidth();
  const colour = colourOf(track.role);
  const cover = new Float32Array(width + 1);
  const strong = new Uint8Array(cover.length);
  const inConflict = new Uint8Array(cover.length);
  forEachIn(track, view, width, (kind, left, right) => {
    const faded = isFaded(kind);
    if (kind.conflictBanks) inConflict.fill(1, Math.floor(left), Math.ceil(right));
    if (right - left < 3) {
      for (let x = Math.floor(left); x < right; ++x) {
        if (!faded) strong[x] = 1;
        cover[x] += Math.min(right, x + 1) - Math.max(left, x);
      }
      return;
    }
    pen.globalAlpha = faded ? 0.22 : 1;
    pen.fillStyle = colour;
    pen.fillRect(left, top, right - left - 0.75, height);
    if (faded || height < LABEL_HEIGHT || right - left < 56) return;
    const {call, place} = run.lines[kind.line];
    const letters = Math.floor((right - left - 8) / LETTER_WIDTH);
    const text = `${call} · ${place}`;
    pen.fillStyle = ON_BAR;
    pen.fillText(
        text.length > letters ? `${text.slice(0, letters - 1)}…` : text, left + 4,
        top + height / 2);
  });
  pen.fillStyle = colour;
  cover.forEach((share, x) => {
    if (share === 0) return;
    const least = view.marked.size > 0 ? 0.7 : 0.3;
    pen.globalAlpha = Math.min(1, least + share) * (strong[x] ? 1 : 0.22);
    pen.fillRect(x, top, 1, height);
  });
  pen.globalAlpha = 1;
  if (!inConflict.includes(1)) return;
  pen.fillStyle = colourOf('conflict');
  inConflict.forEach((is, x) => is && pen.fillRect(x, top + height - 4, 1, 4));
}

/**
 * Each track has a label if there is room. Otherwise each core has, or every other core.
 * @param {Track[]} shown
 * @param {number} height
 */
function labelTracks(shown, height) {
  const labels = [];
  let labelledTo = 0;
  for (const [index, track] of shown.entries()) {
    const roomy = height >= LABEL_HEIGHT;
    if (!roomy && (index * height < labelledTo || track.core === shown[index - 1]?.core)) continue;
    const label = document.createElement('span');
    label.textContent = roomy ? `${view.core ? '' : track.core} ${track.engine}` : track.core;
    label.style.top = `${index * height}px`;
    label.style.lineHeight = `${Math.max(height, 12)}px`;
    labels.push(label);
    labelledTo = index * height + 12;
  }
  find('#track-labels').replaceChildren(...labels);
}

function drawTracks() {
  const shown = shownTracks();
  const height = trackHeight();
  const margin = height >= LABEL_HEIGHT ? 2 : 0;
  const pen = penFor(find('#tracks'), shown.length * height);
  shown.forEach((track, at) => drawTrack(pen, track, at * height + margin, height - 2 * margin));
  labelTracks(shown, height);
  const at = view.command ? shown.indexOf(view.command.track) : -1;
  if (!view.command || at < 0) return;
  const [left, width] = spanOf(view.command);
  outline(pen, [left, at * height + margin, width, height - 2 * margin]);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} reach
 */
export function commandOnTracks(x, y, reach) {
  const track = shownTracks()[Math.floor(y / trackHeight())];
  return track && commandNear(track, x, reach);
}

painters.push(drawAxis, drawTracks);
