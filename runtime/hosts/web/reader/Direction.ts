// Which way text runs. A browser's `dir="auto"` goes by the first letter alone, so it turns a
// paragraph round for the sake of a foreign name at its start.

export type Direction = "ltr" | "rtl";

/** The blocks that Unicode sets aside for scripts that run right to left. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const WORD = /\p{L}[\p{L}\p{M}]*/gu;
const MAX_CHARACTERS_READ = 2000;

export function hasRightToLeft(text: string): boolean {
  return RIGHT_TO_LEFT.test(text);
}

/** The direction of most of the words, or nothing if there are none. `usual` settles close cases. */
export function directionOf(text: string, usual: Direction): Direction | undefined {
  const start = text.slice(0, MAX_CHARACTERS_READ);
  // Most pages then open without WORD, which takes milliseconds to compile.
  if (/[a-z]/.test(start) && !hasRightToLeft(start)) return "ltr";
  const words = start.match(WORD);
  if (!words) return undefined;
  const leftToRight = words.filter((word) => !hasRightToLeft(word));
  const rightToLeft = words.length - leftToRight.length;
  if (usual === "ltr" || rightToLeft === 0) return rightToLeft > leftToRight.length ? "rtl" : "ltr";
  // A word with a capital is likely to be a name, which says nothing of the sentence's language.
  const common = leftToRight.filter((word) => !/\p{Lu}/u.test(word)).length;
  return common >= rightToLeft && !hasRightToLeft(words[0]) ? "ltr" : "rtl";
}

/** Leaves out what is isolated or hidden, which is not the author's sentence. */
function ownText(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? "";
  return node.matches("bdi, .unseen") ? "" : Array.from(node.childNodes, ownText).join("");
}

/** Settles every `dir="auto"` under `root`. An element with no words follows its parent. */
export function setDirections(root: Element, usual: Direction): void {
  for (const element of root.querySelectorAll<HTMLElement>("[dir=auto]:not(input)")) {
    const direction = directionOf(ownText(element), usual);
    if (direction) element.dir = direction;
    else element.removeAttribute("dir");
  }
}
