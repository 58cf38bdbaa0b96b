import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, indentWithTab } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { lintGutter, nextDiagnostic } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { countColumn, type Extension, RangeSetBuilder } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { OpenFile } from "../files/OpenFile";
import { isScript } from "../files/Paths";

/** Lets CodeMirror's style sheet past the page's security policy. */
export const styleNonce = EditorView.cspNonce.of(
  document.querySelector<HTMLMetaElement>("meta[name=style-nonce]")?.content ?? "",
);

/** A long line that wraps goes on under its own start, so blocks keep their shape. */
function hangingIndents({ state, viewport }: EditorView): DecorationSet {
  const lines = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= viewport.to;) {
    const line = state.doc.lineAt(at);
    const columns = countColumn(/^ */.exec(line.text)?.[0] ?? "", state.tabSize);
    const attributes = { style: `--hang: ${columns}ch` };
    if (columns > 0) lines.add(line.from, line.from, Decoration.line({ attributes }));
    at = line.to + 1;
  }
  return lines.finish();
}

/**
 * Left to type over highlighted text, the browser copies its look into a `style` attribute, which
 * the security policy bars.
 */
function typeOverSelection(event: InputEvent, view: EditorView): boolean {
  if (event.inputType !== "insertText" || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(event.data ?? ""), {
    userEvent: "input.type",
    scrollIntoView: true,
  });
  return true;
}

/** What makes a text editor, whatever the language. */
export function basics(file: OpenFile): Extension {
  return [
    styleNonce,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of(() => ({
      "aria-label": `Text of ${file.path}`,
      spellcheck: String(!isScript(file.path)),
      tabindex: "0",
    })),
    EditorView.decorations.of(hangingIndents),
    EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
    indentUnit.of(isScript(file.path) ? "  " : "    "),
    history(),
    lintGutter(),
    lineNumbers(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    drawSelection(),
    search({ top: true }),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "F8", run: nextDiagnostic },
      indentWithTab,
      ...searchKeymap,
      ...defaultKeymap,
    ]),
  ];
}
