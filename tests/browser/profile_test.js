// Appended to a profile page by browser_test.cc. It uses the page as a person would, and reports
// in the title.

const plot = /** @type {HTMLCanvasElement} */ (document.getElementById('timeline'));
const detail = /** @type {HTMLElement} */ (document.getElementById('detail'));
const nextFrame = () => new Promise(requestAnimationFrame);

/**
 * @param {unknown} condition
 * @param {string} what
 */
function expect(condition, what) {
  if (!condition) throw new Error(what);
}

/**
 * A place on the third track.
 * @param {number} x
 */
function onComputeTrack(x) {
  const box = plot.getBoundingClientRect();
  return {clientX: box.left + x, clientY: box.top + 82};
}

async function useThePage() {
  const wholeRun = plot.toDataURL();
  for (let step = 0; step < 40; ++step) {
    plot.dispatchEvent(new WheelEvent('wheel', {...onComputeTrack(500), deltaY: -1}));
  }
  await nextFrame();
  expect(plot.toDataURL() !== wholeRun, 'zooming changes the picture');

  let x = 110;
  for (; x < plot.clientWidth && !detail.textContent; ++x) {
    plot.dispatchEvent(new PointerEvent('pointermove', onComputeTrack(x)));
  }
  expect(detail.textContent?.includes('okk_bdc_matmul at rows.c:32'), 'hovering names a command');
  plot.dispatchEvent(new MouseEvent('click', onComputeTrack(x)));
  const line = /** @type {HTMLElement} */ (document.querySelector('#source .selected'));
  expect(line?.textContent?.includes('okk_bdc_matmul'), 'a click selects the source line');

  line.click();
  document.getElementById('whole-run')?.click();
  await nextFrame();
  expect(plot.toDataURL() === wholeRun, 'the first view comes back');
  expect(document.documentElement.scrollWidth <= innerWidth, 'the page fits the window');
}

useThePage().then(
    () => document.title = 'all well', (error) => document.title = `not so: ${error}`);
