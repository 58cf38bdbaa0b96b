import { presentableDiff } from "@codemirror/merge";
import type { ChangeDesc, Text } from "@codemirror/state";
import type { LineEdit } from "../Jobs";

/** After this long, the rest of the comparison is coarser. */
const DIFF_MILLISECONDS = 1_000;

/** Changes only the words that differ, so the cursor and the undo history keep their places. */
export function changesBetween(before: string, after: string): Change[] {
  return presentableDiff(before, after, { timeout: DIFF_MILLISECONDS }).map((change) => ({
    from: change.fromA,
    to: change.toA,
    insert: after.slice(change.fromB, change.toB),
  }));
}

export function removesWords(changes: ChangeDesc, doc: Text): boolean {
  const removed: string[] = [];
  changes.iterChangedRanges((from, to) => removed.push(doc.sliceString(from, to)));
  return removed.some((text) => /\S/.test(text));
}

export interface Change {
  from: number;
  to: number;
  insert: string;
}

export function changesOf(doc: Text, edits: LineEdit[]): Change[] {
  const startOf = (line: number): number =>
    line < doc.lines ? doc.line(line + 1).from : doc.length;
  // A file's last line may lack its end, which the first edit beyond it supplies.
  const firstBeyond = edits.find((edit) => edit.from >= doc.lines);
  const isEnded = doc.line(doc.lines).length === 0;
  return edits.map((edit) => ({
    from: startOf(edit.from),
    to: startOf(edit.to),
    insert: edit === firstBeyond && !isEnded ? `\n${edit.text}` : edit.text,
  }));
}
