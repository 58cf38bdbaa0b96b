const DIGIT = /\p{Nd}/u;

/** Unicode lays out each script's digits as a run from 0 to 9, and some runs adjoin. */
function valueOfDigit(digit: string): number {
  const code = digit.codePointAt(0) ?? 0;
  let first = code;
  while (DIGIT.test(String.fromCodePoint(first - 1))) --first;
  return (code - first) % 10;
}

export function withAsciiDigits(text: string): string {
  return text.replace(/\p{Nd}/gu, (digit) => `${valueOfDigit(digit)}`);
}

/** Reads the digits of any script, and ignores the direction marks that keyboards add. */
export function parseInteger(typed: string): number | undefined {
  const plain = withAsciiDigits(typed.normalize("NFKC"))
    .replace(/\p{Cf}/gu, "")
    .replace("\u2212", "-")
    .trim();
  return /^[-+]?\d+$/.test(plain) ? Number(plain) : undefined;
}
