// Colours the C in each table of source lines, with the editor's own tokeniser.

'use strict';

{
  const mostColouredLetters = 2000;  // Of one line.
  const mode = CodeMirror.getMode({indentUnit: 2}, 'text/x-csrc');
  for (const block of document.querySelectorAll('.code tbody')) {
    const state = CodeMirror.startState(mode);
    for (const cell of block.querySelectorAll('td')) {
      if (cell.textContent.length > mostColouredLetters) continue;
      const line = new CodeMirror.StringStream(cell.textContent);
      cell.replaceChildren();
      while (!line.eol()) {
        const kind = mode.token(line, state);
        const token = document.createElement('span');
        token.className = `cm-${kind}`;
        token.textContent = line.current();
        cell.append(kind ? token : line.current());
        line.start = line.pos;
      }
    }
  }
}
