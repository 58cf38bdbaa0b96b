export interface Query {
  words: string;
  matchesCase: boolean;
  isWholeWords: boolean;
}

export interface Span {
  from: number;
  to: number;
}

const LETTER = /[\p{L}\p{M}\p{N}_]/u;

/** Prose is wrapped, and quotes are typed straight and pasted curly. Neither hides a phrase. */
function patternOf(words: string): string {
  const accents = (letter: string): string => `(?:${letter}|${letter.normalize("NFD")})`;
  return words
    .normalize()
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\p{L}/gu, (letter) => (letter.normalize("NFD") === letter ? letter : accents(letter)))
    .replace(/['‘’]/g, "['‘’]")
    .replace(/["“”„]/g, '["“”„]')
    .replace(/\s+/g, (_spaces, at: number, all: string) =>
      at > 0 && all.slice(at).trim() !== "" ? "(?:[^\\S\\n]*\\n[^\\S\\n]*|[^\\S\\n]+)" : " ",
    );
}

export function matchesIn(text: string, { words, matchesCase, isWholeWords }: Query): Span[] {
  if (words.trim() === "") return [];
  const pattern = new RegExp(patternOf(words), matchesCase ? "gu" : "giu");
  const isWhole = ({ from, to }: Span): boolean =>
    !LETTER.test(text.charAt(from - 1) + text.charAt(to));
  return Array.from(text.matchAll(pattern), ({ index, 0: found }) => ({
    from: index,
    to: index + found.length,
  })).filter((span) => !isWholeWords || isWhole(span));
}
