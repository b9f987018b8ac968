// Uses the site in a frame, as a team would, and writes what it saw into its own page.

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector('iframe'));
const report = /** @type {HTMLElement} */ (document.querySelector('pre'));

/** @returns {Document} */
function page() {
  return /** @type {Document} */ (frame.contentDocument);
}

/**
 * @param {string} name
 * @returns {HTMLInputElement}
 */
function field(name) {
  return /** @type {HTMLInputElement} */ (page().querySelector(`form [name=${name}]`));
}

/**
 * Does something that loads a page, and reports on that page at the width of a phone and of a desk.
 * @param {string} step
 * @param {() => void} action
 */
async function observe(step, action) {
  await new Promise((loaded) => {
    frame.addEventListener('load', loaded, {once: true});
    action();
  });
  const root = page().documentElement;
  for (const width of ['360', '1280']) {
    frame.width = width;
    if (root.scrollWidth > root.clientWidth) report.append(`FAULT ${step} overflows ${width}\n`);
  }
  if (page().querySelector('img, script')) report.append(`FAULT ${step} has foreign markup\n`);
  const marks = [...page().querySelectorAll('rect, circle')].filter(
      (mark) => mark.getBoundingClientRect().width > 0);
  report.append(`${step}: ${page().querySelector('h1')?.textContent}, ${marks.length} marks\n`);
}

/** @param {string} path */
function visit(path) {
  return observe(path, () => frame.setAttribute('src', path));
}

/** @param {string} name A field of the form. */
function send(name) {
  return observe(name, () => field(name).form?.querySelector('button')?.click());
}

async function tour() {
  await visit('./');
  await visit('team');
  field('token').value = 'wrong';
  await send('token');
  field('token').value = frame.dataset['token'] ?? '';
  await send('token');
  const chosen = new DataTransfer();
  chosen.items.add(new File(['int x;'], '核 "1".c'));
  field('solution').files = chosen.files;
  await send('solution');
  await visit('./?submission=1');
  await visit('./?compare=1,2');
  await visit('team');
  field('submission').value = '1';
  await send('submission');
  await send('leave');
  field('name').value = 'newcomer';
  field('invitation').value = 'open-sesame';
  await send('invitation');
  await visit('team');
}

tour().catch((error) => report.append(`FAULT ${error}\n`)).finally(() => fetch('done'));
