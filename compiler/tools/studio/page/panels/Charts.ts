// Every figure that a chart draws is also written in it, so nothing depends on colour or sight.
import { type Child, html, styled } from "../ui/Dom";
import { percent } from "../ui/Words";

export interface Bar {
  label: Child;
  /** From 0 to 1, of the chart's width. */
  length: number;
  figure: string;
  note?: string;
}

export function barChart(caption: string, tone: string, bars: Bar[]): HTMLElement {
  const rowOf = ({ label, length, figure, note }: Bar): HTMLElement =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label, note && html("small", {}, note)),
      html("td", {}, styled(html("div", { class: "length" }), "--share", length)),
      html("td", {}, figure),
    );
  const body = html("tbody", {}, ...bars.map(rowOf));
  return html("table", { class: `chart tone-${tone}` }, html("caption", {}, caption), body);
}

/** One bar that is divided among parts of a whole. */
export function shareChart(parts: { label: string; tone: string; share: number }[]): HTMLElement {
  const shown = parts.filter(({ share }) => share > 0);
  const slices = shown.map(({ tone, share }) =>
    styled(html("i", { class: `tone-${tone}` }), "--share", share),
  );
  const key = shown.map(({ label, tone, share }) =>
    html("li", { class: `tone-${tone}` }, html("strong", {}, percent(share)), ` ${label}`),
  );
  return html("div", { class: "shares" }, html("div", {}, ...slices), html("ul", {}, ...key));
}
