import { html, type Content } from "../reader/Dom";
import type { Reader } from "../reader/Reader";
import { option } from "./Option";
import * as storage from "./Storage";
import { say } from "../reader/Words";

const KEY = "turnto-settings";
const USUAL = { colours: "Auto", size: "Medium", shortcuts: "On" };
type Name = keyof typeof USUAL;

const SCALES: Record<string, string> = { Small: "0.9", Medium: "1", Large: "1.18", Huge: "1.4" };

/** How the reader likes any book to look. */
export class Settings {
  private readonly values = storage.fieldsOf(storage.read("localStorage", KEY) ?? "", USUAL);

  constructor(private readonly reader: Reader) {
    this.apply();
  }

  render(): Content {
    return [
      this.options("colours", say("Colours"), {
        Auto: say("Auto"),
        Light: say("Light"),
        Dark: say("Dark"),
      }),
      this.options("size", say("Text size"), {
        Small: say("Small"),
        Medium: say("Medium"),
        Large: say("Large"),
        Huge: say("Huge"),
      }),
      this.options("shortcuts", say("Keyboard shortcuts"), { On: say("On"), Off: say("Off") }),
    ];
  }

  private apply(): void {
    const { dataset, style } = document.documentElement;
    dataset.colours = this.values.colours;
    style.setProperty("--text-scale", SCALES[this.values.size] ?? null);
    this.reader.hasShortcuts = this.values.shortcuts !== "Off";
  }

  private options(name: Name, legend: string, labels: Record<string, string>): HTMLElement {
    const options = Object.entries(labels).map(([value, label]) =>
      option(name, label, value === this.values[name], () => {
        this.values[name] = value;
        this.apply();
        storage.write("localStorage", KEY, JSON.stringify(this.values));
      }),
    );
    return html("fieldset", {}, html("legend", {}, legend), html("div", "options", options));
  }
}
