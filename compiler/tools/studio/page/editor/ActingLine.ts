import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** Marks the line of a script that is acting in the arena. It counts from 1, and 0 marks none. */
export const markActingLine = StateEffect.define<number>();

const ACTING = Decoration.line({ class: "acting-line" });

export const actingLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, docChanged, newDoc }) => {
    const line = effects.find((effect) => effect.is(markActingLine))?.value;
    if (line === undefined && !docChanged) return old;
    if (!line || line > newDoc.lines) return Decoration.none;
    return Decoration.set(ACTING.range(newDoc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});
