// Reads a chart over time at the pointer, at a tap, or at the place that the arrow keys choose.

'use strict';

{
  /**
   * @param {Element} chart
   * @param {SVGElement|undefined} reading Nothing for the present.
   */
  const show = (chart, reading) => {
    chart.querySelector('.reading.shown')?.classList.remove('shown');
    reading?.classList.add('shown');
    const cursor = chart.querySelector('.cursor');
    cursor?.setAttribute('visibility', reading ? 'visible' : 'hidden');
    for (const end of ['x1', 'x2']) cursor?.setAttribute(end, reading?.dataset.x ?? '0');
    chart.querySelector('output')?.replaceChildren(reading?.dataset.label ?? '');
    const figures = reading?.dataset.figures?.split('|');
    chart.querySelectorAll('b').forEach((figure, line) => {
      figure.textContent = figures?.[line] ?? figure.dataset.now ?? '';
    });
  };

  /**
   * Listens on the document, because a refresh may replace a chart.
   * @template {keyof DocumentEventMap} Type
   * @param {Type} type
   * @param {(event: DocumentEventMap[Type], chart: Element) => void} handle
   */
  const onChart = (type, handle) => document.addEventListener(type, (event) => {
    const chart = event.target instanceof Element && event.target.closest('.line-chart');
    if (chart) handle(event, chart);
  });

  onChart('pointerover', ({target}, chart) => {
    if (target instanceof SVGElement && target.matches('.reading')) show(chart, target);
  });
  onChart('pointerout', ({pointerType}, chart) => {
    if (pointerType === 'mouse') show(chart, undefined);
  });
  onChart('focusout', (_, chart) => show(chart, undefined));
  onChart('keydown', (event, chart) => {
    const readings = [...chart.querySelectorAll('rect')].filter((each) => each.matches('.reading'));
    const last = readings.length - 1;
    const shown = readings.findIndex((each) => each.matches('.shown'));
    const now = shown < 0 ? last : shown;
    const next = {ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last}[event.key];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    show(chart, readings[Math.min(Math.max(next, 0), last)]);
  });
}
