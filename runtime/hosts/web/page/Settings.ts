import { html, type Content } from "../reader/Dom";
import type { Reader } from "../reader/Reader";
import * as storage from "./Storage";

const KEY = "turnto-settings";
const USUAL = { colours: "Auto", size: "Medium", shortcuts: "On" };
type Name = keyof typeof USUAL;

const SCHEMES: Record<string, string> = { Auto: "light dark", Light: "light", Dark: "dark" };
const SCALES: Record<string, string> = { Small: "0.9", Medium: "1", Large: "1.18", Huge: "1.4" };

/** How the reader likes any book to look. */
export class Settings {
  private readonly values = storage.fieldsOf(storage.read("localStorage", KEY) ?? "", USUAL);

  constructor(private readonly reader: Reader) {
    this.apply();
  }

  render(): Content {
    return [
      this.options("colours", "Colours", Object.keys(SCHEMES)),
      this.options("size", "Text size", Object.keys(SCALES)),
      this.options("shortcuts", "Keyboard shortcuts", ["On", "Off"]),
    ];
  }

  private apply(): void {
    const { style } = document.documentElement;
    style.setProperty("color-scheme", SCHEMES[this.values.colours] ?? null);
    style.setProperty("--text-scale", SCALES[this.values.size] ?? null);
    this.reader.hasShortcuts = this.values.shortcuts !== "Off";
  }

  private options(name: Name, legend: string, values: string[]): HTMLElement {
    const options = values.map((value) => {
      const radio = html("input", { type: "radio", name });
      radio.checked = value === this.values[name];
      radio.addEventListener("change", () => {
        this.values[name] = value;
        this.apply();
        storage.write("localStorage", KEY, JSON.stringify(this.values));
      });
      return html("label", {}, radio, value);
    });
    return html("fieldset", {}, html("legend", {}, legend), html("div", "options", options));
  }
}
