import { html } from "./Dom";

const MAX_NAMES_LISTED = 5;

/** One of the compiler's messages, with what it has in backticks set as code. */
export function message(text: string): HTMLElement {
  const sentence = text.charAt(0).toUpperCase() + text.slice(1);
  const parts = sentence.split(/`([^`]+)`/);
  return html("span", {}, ...parts.map((part, at) => (at % 2 ? html("code", {}, part) : part)));
}

export function wordsOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** "`a`, `b`, and 3 more" */
export function listed(names: string[]): string {
  const shown = names.slice(0, MAX_NAMES_LISTED).map((name) => `\`${name}\``);
  const rest = names.length - shown.length;
  return new Intl.ListFormat("en").format(rest > 0 ? [...shown, `${rest} more`] : shown);
}

/** It is never rounded to a certainty, or to nothing. */
export function percent(share: number): string {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share > 0.999 && share < 1 - 1e-9) return ">99.9%";
  return `${Number((100 * share).toFixed(1))}%`;
}
