// What every page has: the theme's switch, and a refresh that leaves the reader's place alone.

'use strict';

{
  const root = document.documentElement;

  document.getElementById('theme')?.addEventListener('click', () => {
    const isDark = root.dataset.theme ? root.dataset.theme === 'dark' :
                                        matchMedia('(prefers-color-scheme: dark)').matches;
    root.dataset.theme = isDark ? 'light' : 'dark';
    document.cookie = `okk_theme=${root.dataset.theme}; SameSite=Lax; Max-Age=31536000`;
  });

  /**
   * Changes only what differs, so that scrolling, focus and typed text stay.
   * @param {Node} old
   * @param {Node} fresh
   */
  const patch = (old, fresh) => {
    if (old.isEqualNode(fresh)) return;
    if (!(old instanceof Element && fresh instanceof Element) || old.tagName !== fresh.tagName) {
      old.parentNode?.replaceChild(fresh, old);
      return;
    }
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      if (name === 'open') continue;
      const value = fresh.getAttribute(name);
      if (value === null)
        old.removeAttribute(name);
      else if (value !== old.getAttribute(name))
        old.setAttribute(name, value);
    }
    const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
    before.forEach((child, index) => after[index] ? patch(child, after[index]) : child.remove());
    old.append(...after.slice(before.length));
  };

  const refresh = async () => {
    const response = await fetch(location.href);
    if (response.status === 401 || response.status === 403) location.reload();
    if (!response.ok) return;
    const page = new DOMParser().parseFromString(await response.text(), 'text/html');
    // Another tab may have signed in as somebody else, whose page must not mix with this one.
    const visitorOf = (/** @type {Document} */ shown) =>
        shown.querySelector('.visitor')?.textContent;
    document.body.dataset.refresh = page.body.dataset.refresh ?? '';
    if (visitorOf(page) !== visitorOf(document)) {
      document.body.dataset.refresh = '';
      return;
    }
    for (const old of document.querySelectorAll('[data-live][id]')) {
      const fresh = page.getElementById(old.id);
      if (fresh) patch(old, fresh);
    }
  };

  const schedule = () => {
    const seconds = Number(document.body.dataset.refresh);
    if (!seconds) return;
    setTimeout(async () => {
      // A server that restarts is asked again later.
      if (!document.hidden) await refresh().catch(() => {});
      schedule();
    }, 1000 * seconds);
  };
  schedule();
}
