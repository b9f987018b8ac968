// Narrows the API reference as the reader types. The server does the same for a link with ?q=.

'use strict';

{
  const search = /** @type {HTMLInputElement} */ (document.getElementById('search'));
  const noMatch = /** @type {HTMLElement} */ (document.getElementById('no-match'));
  const entries =
      [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('.entry'))].map(
          (entry) => ({
            entry,
            text: [...entry.querySelectorAll('[data-searched]')]
                      .map((part) => part.textContent)
                      .join('')
                      .toLowerCase(),
          }));

  search.addEventListener('input', () => {
    const words = search.value.toLowerCase().split(' ');
    for (const {entry, text} of entries) entry.hidden = !words.every((word) => text.includes(word));
    noMatch.hidden = entries.some(({entry}) => !entry.hidden);
  });
}
