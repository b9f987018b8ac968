// The editor's files: their tabs, their draft in the browser's storage, and marks at their lines.

'use strict';

/** @typedef {{name: string, text: string}} SourceFile */
/** @typedef {{file: string, line: number, is_error: boolean, text: string}} Mark */
/**
 * @typedef {{files: SourceFile[], names: string[], site: string, owner: string, draft: string}}
 * Setup
 */

/* exported EditorFiles */
class EditorFiles {
  /** @type {Map<string, CodeMirror.Doc>} The main file first. */
  #documents = new Map();
  /** @type {(() => void)[]} */
  #unmark = [];
  #current = '';

  /**
   * @param {CodeMirror.Editor} editor
   * @param {HTMLElement} tabs
   * @param {Setup} setup
   * @param {(isSaved: boolean) => void} onSave
   */
  constructor(editor, tabs, setup, onSave) {
    this.editor = editor;
    this.tabs = tabs;
    this.onSave = onSave;
    const keyOf = (/** @type {string} */ owner) => `okk ${setup.site} ${owner} ${setup.draft}`;
    this.key = keyOf(setup.owner);
    // What was written before signing in goes with its writer.
    const own = this.#stored(this.key);
    const adopted = own ? undefined : this.#stored(keyOf(''));
    this.#load(own ?? adopted ?? setup.files);
    if (adopted && this.save()) localStorage.removeItem(keyOf(''));

    editor.on('changes', () => this.save());
    // Otherwise a stale tab would overwrite the work of another.
    addEventListener('storage', (event) => {
      const files = event.key === this.key ? this.#stored(this.key) : undefined;
      if (files) this.#load(files);
    });
    tabs.addEventListener('keydown', (event) => {
      const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
      if (!step) return;
      const names = [...this.#documents.keys()];
      this.show(names.at((names.indexOf(this.#current) + step) % names.length) ?? '');
      /** @type {HTMLElement | null} */ (tabs.querySelector('[aria-selected=true]'))?.focus();
    });
  }

  /** @return {SourceFile[]} */
  get all() {
    return [...this.#documents].map(([name, text]) => ({name, text: text.getValue()}));
  }

  get current() {
    return this.#current;
  }

  /** @param {string} name */
  has(name) {
    return this.#documents.has(name);
  }

  /** @param {string} name */
  show(name) {
    const text = this.#documents.get(name);
    if (!text) return;
    if (this.editor.getDoc() !== text) this.editor.swapDoc(text);
    this.#current = name;
    this.tabs.replaceChildren(...[...this.#documents.keys()].map((each) => {
      const tab = Object.assign(document.createElement('button'), {
        textContent: each,
        role: 'tab',
        ariaSelected: String(each === name),
        tabIndex: each === name ? 0 : -1
      });
      tab.addEventListener('click', () => {
        this.show(each);
        this.editor.focus();
      });
      return tab;
    }));
    this.tabs.dispatchEvent(new Event('switch'));
  }

  /** @param {SourceFile} file */
  put({name, text}) {
    if (!this.has(name)) this.#documents.set(name, CodeMirror.Doc('', 'text/x-csrc'));
    this.#documents.get(name)?.setValue(text);
    this.show(name);
    this.save();
  }

  /** @param {SourceFile[]} files */
  replace(files) {
    this.#load(files);
    this.save();
  }

  removeCurrent() {
    this.#documents.delete(this.#current);
    this.show(this.all[0].name);
    this.save();
  }

  save() {
    try {
      localStorage.setItem(this.key, JSON.stringify(this.all));
    } catch {
      this.onSave(false);
      return false;
    }
    this.onSave(true);
    return true;
  }

  /**
   * Replaces the marks before, and goes to the first error.
   * @param {Mark[]} marks
   */
  mark(marks) {
    for (const undo of this.#unmark.splice(0)) undo();
    const shown = marks.filter(
        ({file, line}) => line >= 1 && line <= (this.#documents.get(file)?.lineCount() ?? 0));
    for (const {file, line, is_error: isError, text} of shown) {
      const source =
          /**
             @type {CodeMirror.Doc & Pick<CodeMirror.Editor, 'addLineClass' | 'removeLineClass'>}
               */
          (this.#documents.get(file));
      const tone = isError ? 'bad' : 'warning';
      const note = Object.assign(
          document.createElement('div'), {className: `line-note ${tone}`, textContent: text});
      const widget = source.addLineWidget(line - 1, note);
      const handle = source.addLineClass(line - 1, 'background', `line-${tone}`);
      this.#unmark.push(() => {
        widget.clear();
        source.removeLineClass(handle, 'background');
      });
    }
    const first = shown.find((each) => each.is_error);
    if (!first) return;
    this.show(first.file);
    this.editor.scrollIntoView({line: first.line - 1, ch: 0}, 100);
  }

  /** @param {SourceFile[]} files */
  #load(files) {
    this.#unmark = [];
    this.#documents =
        new Map(files.map(({name, text}) => [name, CodeMirror.Doc(text, 'text/x-csrc')]));
    this.show(this.has(this.#current) ? this.#current : files[0].name);
  }

  /**
   * @param {string} key
   * @return {SourceFile[] | undefined}
   */
  #stored(key) {
    try {
      return JSON.parse(localStorage.getItem(key) ?? 'null') ?? undefined;
    } catch {
      return undefined;  // The first change then says that nothing can be kept.
    }
  }
}
