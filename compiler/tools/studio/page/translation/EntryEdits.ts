// Changes one entry of a `.po` file, and leaves the rest as the translator's tools wrote it.
import type { ChangeSpec, Text } from "@codemirror/state";

export function quoted(translation: string): string {
  return JSON.stringify(translation.replace(/[^\P{Cc}\n\t]|\p{Cs}/gu, " "));
}

/** Takes the flag `fuzzy`, and the earlier original, from the comments of the entry at `offset`. */
export function fuzzyMarkRemoved(doc: Text, offset: number): ChangeSpec[] {
  const isComment = (number: number): boolean => /^\s*#/.test(doc.line(number).text);
  let number = doc.lineAt(offset).number;
  while (number > 0 && !isComment(number)) number--;

  const changes: ChangeSpec[] = [];
  for (; number > 0 && isComment(number); number--) {
    const { from, to, text } = doc.line(number);
    const mark = text.trimStart().slice(0, 2);
    if (mark !== "#," && mark !== "#|") continue;
    const flags = mark === "#," ? text.split(",").slice(1) : [];
    const kept = flags.filter((flag) => flag.trim() !== "fuzzy");
    changes.push({ from, to: to + 1, insert: kept.length > 0 ? `#,${kept.join()}\n` : "" });
  }
  return changes;
}
