// The editor's page: its tools, Test and Submit.

/// <reference path="editor-files.js" />

'use strict';

/* global EditorFiles */
{
  const byId = (/** @type {string} */ id) =>
      /** @type {HTMLElement} */ (document.getElementById(id));
  const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
  const form = /** @type {HTMLFormElement} */ (byId('actions'));
  /** @type {Setup} */
  const setup = JSON.parse(byId('desk').dataset.setup ?? '');

  /** @param {CodeMirror.Editor} typed */
  const complete = (typed) => typed.showHint({
    completeSingle: false,
    hint: () => {
      const to = typed.getCursor();
      const word = /\w*$/.exec(typed.getLine(to.line).slice(0, to.ch))?.[0] ?? '';
      const list = setup.names.filter((name) => name.includes(word) && name !== word);
      return {list, from: {line: to.line, ch: to.ch - word.length}, to};
    },
  });

  const editor = CodeMirror(byId('code'), {
    lineNumbers: true,
    matchBrackets: true,
    autoCloseBrackets: true,
    screenReaderLabel: byId('code').dataset.label,
    extraKeys: {
      'Ctrl-Space': complete,
      'Ctrl-/': 'toggleComment',
      'Cmd-/': 'toggleComment',
      'Tab': 'indentMore',
      'Shift-Tab': 'indentLess',
      'Esc': () => input('case').focus(),
    },
  });
  editor.on('inputRead', (typed, change) => {
    const before = typed.getLine(change.to.line).slice(0, typed.getCursor().ch);
    if (/\b(okk|cube)_$/.test(before)) complete(typed);
  });

  const files =
      new EditorFiles(editor, byId('tabs'), setup, (isSaved) => byId('unsaved').hidden = isSaved);

  // ---- The files' tools ----

  const question = (/** @type {string} */ id) => byId(id).dataset.question ?? '';
  const showTools = () => input('remove').disabled = files.current === files.all[0].name;
  byId('tabs').addEventListener('switch', showTools);
  showTools();

  byId('add').addEventListener('click', () => {
    const name = prompt(question('add'))?.trim();
    if (!name) return;
    if (files.has(name) || !/^([\p{L}\d_-]+\/)*[\p{L}\d_-]+\.(h|c|inc)$/u.test(name)) {
      alert(byId('add').dataset.refusal);
      return;
    }
    files.put({name, text: ''});
    editor.focus();
  });
  byId('remove').addEventListener(
      'click', () => confirm(question('remove')) && files.removeCurrent());
  byId('reset').addEventListener(
      'click', () => confirm(question('reset')) && files.replace(setup.files));
  byId('open').addEventListener('click', () => byId('chooser').click());

  /**
   * Editors on Chinese Windows save GBK.
   * @param {ArrayBuffer} bytes
   */
  const decode = (bytes) => {
    try {
      return new TextDecoder('utf-8', {fatal: true}).decode(bytes);
    } catch {
      return new TextDecoder(new Uint8Array(bytes)[0] === 0xFF ? 'utf-16le' : 'gbk').decode(bytes);
    }
  };
  byId('chooser').addEventListener('change', async () => {
    for (const file of input('chooser').files ?? []) {
      const text = decode(await file.arrayBuffer());
      const isKernel = file.name.endsWith('.c') && text.includes('OKKERNEL_FUNC_REGISTER');
      const name = isKernel ? files.all[0].name : file.name;
      if (!files.has(name) || confirm(`${name}: ${question('open')}`)) files.put({name, text});
    }
    input('chooser').value = '';
  });

  // ---- Test and Submit ----

  const showShape = () => byId('shape').hidden = input('case').value !== '';
  byId('case').addEventListener('change', showShape);
  showShape();

  /**
   * Throws the server's reason for a refusal.
   * @param {string} path
   * @param {FormData} [body]
   */
  const ask = async (path, body) => {
    const response =
        await fetch(path, {method: body ? 'POST' : 'GET', body}).catch(() => undefined);
    if (response?.ok) return response;
    const isOwn = response?.headers.get('content-type')?.startsWith('text/plain');
    throw new Error(isOwn ? await response?.text() : form.dataset.offline);
  };

  const filledForm = () => {
    const fields = new FormData(form);
    files.all.forEach(
        ({name, text}, index) =>
            fields.append(index === 0 ? 'solution' : 'include', new Blob([text]), name));
    return fields;
  };

  let isBusy = false;

  /**
   * The buttons are not disabled, because that would drop the keyboard's focus.
   * @param {() => Promise<void>} action
   */
  const alone = async (action) => {
    if (isBusy) return;
    const setBusy = (/** @type {boolean} */ busy) => {
      isBusy = busy;
      for (const button of form.querySelectorAll('button')) button.ariaDisabled = String(busy);
    };
    setBusy(true);
    byId('refusal').hidden = true;
    try {
      await action();
    } catch (error) {
      Object.assign(
          byId('refusal'), {textContent: /** @type {Error} */ (error).message, hidden: false});
      byId('outcome').replaceChildren();
    }
    setBusy(false);
  };

  const test = async () => {
    files.mark([]);
    let state = await (await ask('test', filledForm())).json();
    for (let pause = 30, shown = '';; pause = Math.min(1.25 * pause, 800)) {
      // The server has escaped all that a kernel can say.
      if (state.markup !== shown) byId('outcome').innerHTML = shown = state.markup;
      if (state.marks) break;
      await new Promise((resume) => setTimeout(resume, pause));
      state = await (await ask(`test?test=${state.test}`)).json();
    }
    document.getElementById('left')?.replaceChildren(String(state.left));
    files.mark(state.marks);
    byId('outcome').scrollIntoView({block: 'nearest'});
  };

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (document.getElementById('test')) alone(test);
  });
  addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  document.getElementById('submit')?.addEventListener(
      'click', () => alone(async () => {
                 const fields = filledForm();
                 fields.append('stay', 'yes');
                 const response = await ask('submit', fields);
                 location.href = `./?submission=${response.headers.get('grader-submissions')}`;
               }));
}
