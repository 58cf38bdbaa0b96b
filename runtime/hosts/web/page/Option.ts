import { html } from "../reader/Dom";

/** One of a row of radio buttons, which the style draws as a switch. */
export function option(
  name: string,
  label: string,
  isChosen: boolean,
  choose: () => void,
): HTMLElement {
  const radio = html("input", { type: "radio", name });
  radio.checked = isChosen;
  radio.addEventListener("change", choose);
  return html("label", {}, radio, html("span", {}, label));
}
