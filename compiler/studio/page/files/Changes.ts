import type { ChangeSpec, Text } from "@codemirror/state";
import type { LineEdit } from "../Jobs";

/** Leaves alone what the two texts start and end with, so that the cursor keeps its place. */
export function changeBetween(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  const isSecondHalf = (text: string, at: number): boolean =>
    /[\udc00-\udfff]/.test(text[at] ?? "");
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  if (isSecondHalf(before, head)) head--;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (isSecondHalf(before, before.length - tail)) tail--;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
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
