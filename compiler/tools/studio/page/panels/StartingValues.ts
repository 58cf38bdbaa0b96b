// The form for what `--from` and `--set` do.
import { iconButton } from "../ui/Buttons";
import { ask } from "../ui/Dialog";
import { html, option } from "../ui/Dom";

export interface Start {
  from?: string;
  /** Each is NAME=VALUE. */
  settings: string[];
}

/** A list of names and values, which always ends in an empty row. */
class SettingRows {
  readonly element = html("div", { class: "settings", role: "group", "aria-label": "Values" });

  constructor(
    private readonly settables: Map<string, string>,
    settings: string[],
  ) {
    const names = [...settables.keys()].map((name) => option(name));
    this.element.append(html("datalist", { id: "settables" }, ...names));
    for (const setting of [...settings, "="]) this.add(setting);
  }

  settings(): string[] {
    return Array.from(this.element.querySelectorAll(".setting"), (row) =>
      Array.from(row.querySelectorAll("input"), (input) => input.value.trim()).join("="),
    ).filter((setting) => setting !== "=");
  }

  private add(setting: string): void {
    const equals = setting.indexOf("=");
    const input = (label: string, value: string, list?: string): HTMLInputElement =>
      html("input", { "aria-label": label, value, list, autocomplete: "off", spellcheck: "false" });
    const name = input("Stat, variable or item", setting.slice(0, equals), "settables");
    const value = input("Value", setting.slice(equals + 1));
    name.placeholder = "Stat, variable or item";
    value.placeholder = "Value";
    const remove = iconButton("close", "Remove this value", () => {
      row.nextElementSibling?.querySelector("input")?.focus();
      row.remove();
    });
    const row = html("div", { class: "setting" }, name, "=", value, remove);
    row.addEventListener("input", () => {
      value.placeholder = this.settables.get(name.value.trim()) ?? "Value";
      if (!row.nextElementSibling) this.add("=");
    });
    this.element.append(row);
  }
}

/** `sections` are offered as places to start in. If `begin` throws, the form shows why. */
export function askForStart(
  last: Start,
  sections: string[],
  settables: Map<string, string>,
  begin: (start: Start) => Promise<void>,
): Promise<void> {
  const rows = new SettingRows(settables, last.settings);
  return ask({
    title: "Start with chosen values",
    intro:
      "They are set after the book’s own set-up. Give an item the number that is carried, and a " +
      "list its elements with commas between.",
    fields: [
      {
        name: "from",
        label: "Start in the section (optional)",
        value: last.from,
        example: "The book’s first",
        suggestions: sections,
      },
    ],
    extra: rows.element,
    verb: "Play",
    submit: ({ from = "" }) => begin({ from: from.trim() || undefined, settings: rows.settings() }),
  });
}
