// Draws which core stored each tile of the output. Every edge of a tile is a line of an even grid,
// so the smallest tile has room for its number too, and a grid that is too large scrolls.

import {figuresFrom, hideTooltip, showTooltip} from './figures.mjs';
import {clamp, find, findAll, grouped, run} from './run.mjs';
import {outline, painters, penFor} from './view.mjs';

const LEAST_CELL = [24, 18];
const MOST_CELL = [96, 44];
const MOST_HEIGHT = 324;

/**
 * Numbers the distinct edges along one side of the output.
 * @param {number} start The field of a tile that holds its start. Its size is two further on.
 */
function gridLines(start) {
  const edges = new Set(run.tiles.flatMap((tile) => [tile[start], tile[start] + tile[start + 2]]));
  return new Map([...edges].sort((a, b) => a - b).map((edge, at) => [edge, at]));
}

/** @param {HTMLElement} frame */
function showTiles(frame) {
  const canvas = find('canvas', frame);
  const fit = /** @type {HTMLInputElement} */ (find('#fit-tiles'));
  const [down, across] = [gridLines(0), gridLines(1)];
  const counts = [across.size - 1, down.size - 1];
  const tiles = run.tiles.map(([row, column, rows, columns, core, round]) => ({
                                from: [across.get(column) ?? 0, down.get(row) ?? 0],
                                to: [across.get(column + columns) ?? 0, down.get(row + rows) ?? 0],
                                rows: `${grouped(row)}–${grouped(row + rows - 1)}`,
                                columns: `${grouped(column)}–${grouped(column + columns - 1)}`,
                                core,
                                round,
                              }));
  let cell = LEAST_CELL;
  /** @type {number[] | undefined} The cell that the keyboard or a tap has chosen. */
  let cursor;

  const tilesAt = (/** @type {number[]} */ at) => tiles.filter(
      ({from, to}) => at.every((value, side) => from[side] <= value && value < to[side]));

  /** @param {{from: number[], to: number[]}} tile */
  const boxOf = ({from, to}) =>
      [from[0] * cell[0] - frame.scrollLeft, from[1] * cell[1] - frame.scrollTop,
       (to[0] - from[0]) * cell[0], (to[1] - from[1]) * cell[1]];

  function draw() {
    const fitting = [frame.clientWidth / counts[0], MOST_HEIGHT / counts[1]];
    find('#fit-choice').hidden = fitting.every((size, side) => size >= LEAST_CELL[side]);
    cell = fitting.map(
        (size, side) => clamp(size, fit.checked ? 0 : LEAST_CELL[side], MOST_CELL[side]));
    const [width, height] = cell.map((size, side) => Math.floor(size * counts[side] + 0.01));
    Object.assign(find('div', frame).style, {width: `${width}px`, height: `${height}px`});
    canvas.style.width = `${Math.min(width, frame.clientWidth)}px`;
    const pen = penFor(canvas, Math.min(height, frame.clientHeight));
    const [ink, right, bottom] = [pen.fillStyle, canvas.clientWidth, canvas.clientHeight];
    const colours = findAll('#rounds .swatch').map((swatch) => getComputedStyle(swatch).color);
    pen.textAlign = 'center';
    for (const tile of tiles) {
      const [left, top, wide, high] = boxOf(tile);
      if (left + wide < 0 || top + high < 0 || left > right || top > bottom) continue;
      const gap = Math.min(wide, high) > 5 ? 1 : 0;
      pen.fillStyle = colours[tile.round % colours.length];
      pen.fillRect(left, top, wide - gap, high - gap);
      if (wide < 15 || high < 11) continue;
      pen.fillStyle = ink;
      pen.fillText(`${tile.core}`, left + wide / 2, top + high / 2);
    }
    const chosen = cursor && tilesAt(cursor).at(-1);
    if (chosen) outline(pen, boxOf(chosen));
  }

  /** @param {number[]} at */
  function figuresAt(at) {
    const stores = tilesAt(at);
    const last = stores.at(-1);
    if (!last) return undefined;
    const listed = (/** @type {number[]} */ values) =>
        (values.length > 4 ? '…, ' : '') + values.slice(-4).join(', ');
    return figuresFrom('#tile-figures', {
      core: listed(stores.map(({core}) => core)),
      round: listed(stores.map(({round}) => round + 1)),
      rows: last.rows,
      columns: last.columns,
    });
  }

  /** @param {MouseEvent} mouse */
  const cellUnder = ({offsetX, offsetY}) =>
      [Math.floor((offsetX + frame.scrollLeft) / cell[0]),
       Math.floor((offsetY + frame.scrollTop) / cell[1])];

  /** @param {number[]} at */
  function moveCursor(at) {
    cursor = at.map((value, side) => clamp(value, 0, counts[side] - 1));
    const [left, top, wide, high] = boxOf({from: cursor, to: cursor.map((value) => value + 1)});
    frame.scrollBy(
        Math.min(left, Math.max(0, left + wide - frame.clientWidth)),
        Math.min(top, Math.max(0, top + high - frame.clientHeight)));
    find('#tile').replaceChildren(figuresAt(cursor) ?? '');
    draw();
  }

  canvas.addEventListener('pointermove', (pointer) => {
    const figures = pointer.pointerType !== 'touch' && figuresAt(cellUnder(pointer));
    return figures ? showTooltip(pointer, '', figures) : hideTooltip();
  });
  canvas.addEventListener('pointerleave', hideTooltip);
  canvas.addEventListener('click', (mouse) => {
    moveCursor(cellUnder(mouse));
    find('#tile').scrollIntoView({block: 'nearest'});
  });
  frame.addEventListener('keydown', (key) => {
    const by = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [
                  0, 1
                ]}[key.key];
    if (!by || key.altKey) return;
    key.preventDefault();
    moveCursor(cursor?.map((value, side) => value + by[side]) ?? [0, 0]);
    find('#tile').scrollIntoView({block: 'nearest'});
  });
  frame.addEventListener('scroll', draw);
  fit.addEventListener('change', draw);
  find('#tile').replaceChildren(figuresAt(tiles[0].from) ?? '');
  cursor = tiles[0].from;
  let drawnFor = '';
  painters.push(() => {
    const look = `${frame.clientWidth} ${getComputedStyle(frame).color}`;
    if (look !== drawnFor) draw();
    drawnFor = look;
  });
}

if (run.tiles.length > 0) showTiles(find('#tiles'));
