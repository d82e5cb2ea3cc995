// CodeMirror, set up for a few lines of Python.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** Take the place of a text area, with its text, selection and focus. */
export function replace(area, changed) {
  const view = new EditorView({
    doc: area.value,
    selection: { anchor: area.selectionStart, head: area.selectionEnd },
    extensions: [
      lineNumbers(),
      history(),
      bracketMatching(),
      python(),
      indentUnit.of("    "),
      syntaxHighlighting(classHighlighter),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": area.ariaLabel }),
      EditorView.updateListener.of((update) => update.docChanged && changed()),
    ],
  });
  const hadFocus = document.activeElement === area;
  area.after(view.dom);
  if (hadFocus) view.focus();
  area.remove();
  return {
    get value() {
      return view.state.doc.toString();
    },
    set value(insert) {
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, userEvent: "replace" });
    },
    focus: () => view.focus(),
  };
}
