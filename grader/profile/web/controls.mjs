// The timeline under a mouse, a finger and a keyboard.

import {commandFigures, commandTitle, figuresFrom, hideTooltip, showTooltip} from './figures.mjs';
import {addressAt, commandInMemory} from './memory.mjs';
import {clamp, find, findAll, firstAfter, grouped, hexadecimal, run} from './run.mjs';
import {chooseCommand, clearChoice, keepInSight} from './selection.mjs';
import {commandOnTracks, trackHeight} from './tracks.mjs';
import {bringIntoView, plotWidth, redraw, setView, shownTracks, timeAt, view, zoom} from './view.mjs';

const PIXELS_TO_DOUBLE = 200;  // Of a wheel's turn.
const LEAST_DRAG = 5;

const timeline = find('#timeline');
const memoryMaps = findAll('.memory canvas');
const xOf = (/** @type {{clientX: number}} */ {clientX}) =>
    clientX - find('#tracks').getBoundingClientRect().left;
const panBy = (/** @type {number} */ pixels) =>
    setView(view.start + pixels * view.length / plotWidth(), view.length);

/** @param {PointerEvent} pointer */
function whatIsUnder(pointer) {
  const canvas = /** @type {HTMLElement} */ (pointer.target);
  const [x, y] = [xOf(pointer), pointer.clientY - canvas.getBoundingClientRect().top];
  const reach = pointer.pointerType === 'touch' ? 12 : 2;
  const pad = memoryMaps.indexOf(canvas);
  if (pad < 0) return {command: commandOnTracks(x, y, reach)};
  return {command: commandInMemory(pad, x, y, reach), pad, address: addressAt(pad, y)};
}

/** @param {PointerEvent} pointer */
function describe(pointer) {
  const {command, pad, address} = whatIsUnder(pointer);
  if (command) return showTooltip(pointer, commandTitle(command), commandFigures(command));
  if (pad === undefined) return hideTooltip();
  const {name, bytes, banks} = run.scratchpads[pad];
  showTooltip(pointer, name, figuresFrom('#place-figures', {
                address: hexadecimal(address),
                bank: banks > 1 ? `${Math.floor(address * banks / bytes)}` : '',
                time: grouped(timeAt(xOf(pointer))),
              }));
}

/** @type {Map<number, number>} Where each pointer that is down was last. */
const held = new Map();
let draggedPixels = 0;

/** @param {PointerEvent} pointer */
function drag(pointer) {
  const [from, to] = [held.get(pointer.pointerId) ?? 0, xOf(pointer)];
  const other = [...held].find(([id]) => id !== pointer.pointerId)?.[1];
  held.set(pointer.pointerId, to);
  draggedPixels += Math.abs(to - from);
  if (other === undefined) return panBy(from - to);
  const apart = (/** @type {number} */ x) => Math.max(20, Math.abs(x - other));
  zoom(apart(to) / apart(from), timeAt(other));
}

for (const canvas of [find('#tracks'), ...memoryMaps]) {
  canvas.addEventListener('pointerdown', (pointer) => {
    if (pointer.button !== 0) return;
    draggedPixels = held.size > 0 ? LEAST_DRAG : 0;
    held.set(pointer.pointerId, xOf(pointer));
    canvas.setPointerCapture(pointer.pointerId);
    hideTooltip();
  });
  canvas.addEventListener(
      'pointermove', (pointer) => held.has(pointer.pointerId) ? drag(pointer) : describe(pointer));
  canvas.addEventListener('pointerup', (pointer) => {
    if (!held.delete(pointer.pointerId) || draggedPixels >= LEAST_DRAG) return;
    const {command} = whatIsUnder(pointer);
    if (!command) {
      clearChoice();
      return describe(pointer);
    }
    chooseCommand(command);
    keepInSight(pointer.clientY, pointer.clientY + 16);
  });
  canvas.addEventListener('pointercancel', (pointer) => held.delete(pointer.pointerId));
  canvas.addEventListener(
      'pointerleave', ({pointerType}) => pointerType !== 'touch' && hideTooltip());
  // The panel may open under a finger, and must not get the click that follows the tap.
  canvas.addEventListener('touchend', (touch) => touch.cancelable && touch.preventDefault());
}

// A plain turn of the wheel is the page's. A pinch on a touchpad comes as a turn with Ctrl.
timeline.addEventListener('wheel', (wheel) => {
  const unit = [1, 33, innerHeight][wheel.deltaMode];
  const sideways = wheel.shiftKey ? wheel.deltaX || wheel.deltaY : wheel.deltaX;
  if (wheel.ctrlKey || wheel.metaKey) {
    const around = timeAt(clamp(xOf(wheel), 0, plotWidth()));
    zoom(2 ** (-wheel.deltaY * unit / PIXELS_TO_DOUBLE), around);
  } else if (wheel.shiftKey || Math.abs(sideways) > Math.abs(wheel.deltaY)) {
    panBy(sideways * unit);
  } else {
    return;
  }
  wheel.preventDefault();
  hideTooltip();
}, {passive: false});

/**
 * Chooses a neighbour of the chosen command or, if there is none yet, the first command in view.
 * @param {number} along Commands to go by.
 * @param {number} down Tracks to go by.
 */
function step(along, down) {
  const shown = shownTracks();
  const busy = shown.filter((track) => track.starts.length > 0);
  const from = view.command && busy.includes(view.command.track) ? view.command : undefined;
  const track = from ? busy[busy.indexOf(from.track) + down] :
                       busy.find(({role}) => role !== 'control') ?? busy[0];
  if (!track) return;
  const near = firstAfter(track, from ? from.track.starts[from.index] : view.start);
  const index = from && down === 0 ? from.index + along : near;
  const command = {track, index: clamp(index, 0, track.starts.length - 1)};
  chooseCommand(command);
  bringIntoView(command);
  const top = find('#tracks').getBoundingClientRect().top + shown.indexOf(track) * trackHeight();
  keepInSight(top, top + trackHeight());
}

/** @param {number} factor */
function zoomAtChoice(factor) {
  const time = view.command?.track.starts[view.command.index] ?? -1;
  zoom(factor, time >= view.start && time <= view.start + view.length ? time : undefined);
}

/** @type {Record<string, (shift: boolean) => void>} */
const TIMELINE_KEYS = {
  'ArrowLeft': (shift) => shift ? panBy(-plotWidth() / 4) : step(-1, 0),
  'ArrowRight': (shift) => shift ? panBy(plotWidth() / 4) : step(1, 0),
  'ArrowUp': () => step(0, -1),
  'ArrowDown': () => step(0, 1),
  '+': () => zoomAtChoice(2),
  '=': () => zoomAtChoice(2),
  '-': () => zoomAtChoice(1 / 2),
  '0': () => setView(0, run.cycles),
};

timeline.addEventListener('keydown', (key) => {
  if (key.ctrlKey || key.metaKey || key.altKey || !(key.key in TIMELINE_KEYS)) return;
  key.preventDefault();
  hideTooltip();
  TIMELINE_KEYS[key.key](key.shiftKey);
});
find('#zoom-in').addEventListener('click', () => zoomAtChoice(3));
find('#zoom-out').addEventListener('click', () => zoomAtChoice(1 / 3));
find('#whole-run').addEventListener('click', () => setView(0, run.cycles));

// Browsers restore a menu silently and at different times, so the history keeps the core instead.
const coreMenu = /** @type {HTMLSelectElement | null} */ (find('#core'));
if (coreMenu) {
  const isOffered = [...coreMenu.options].some(({value}) => value === history.state?.core);
  view.core = coreMenu.value = isOffered ? history.state.core : '';
  coreMenu.addEventListener('change', () => {
    view.core = coreMenu.value;
    redraw();
    history.replaceState({core: view.core}, '');
  });
}
redraw();
