import { html } from "../ui/Dom";

const MARKS = {
  "== cellar: The Cellar": "Starts a section, with a name and a title",
  "* Go down -> cellar": "A choice, and where it leads",
  "-> cellar": "Goes straight there",
  "~ win  ~ lose  ~ end": "Finishes the game",
  "You have {gold} coins.": "Puts a value into the story",
  "*softly*  **loudly**": "Emphasis",
  "![A cellar](cellar.png)": "A picture. Drop one on the text to add it",
  "// A note": "The reader never sees it",
};

const KEYS = {
  "Ctrl+Space": "Suggest a name",
  "Ctrl+Enter, Ctrl+click": "Go to what a name stands for",
  F2: "Rename it everywhere",
  F8: "Go to the next problem",
  "Ctrl+F": "Find and replace",
  "Ctrl+Shift+F": "Search the whole book",
  "Escape, then Tab": "Leave the text, where Tab indents",
};

function tableOf(caption: string, tag: "code" | "kbd", rows: Record<string, string>): HTMLElement {
  const rowOf = ([typed, meaning]: [string, string]): HTMLElement =>
    html("tr", {}, html("th", { scope: "row" }, html(tag, {}, typed)), html("td", {}, meaning));
  const body = html("tbody", {}, ...Object.entries(rows).map(rowOf));
  return html("table", { class: "help" }, html("caption", {}, caption), body);
}

export function helpSheet(): HTMLElement {
  return html(
    "div",
    { tabindex: 0, autofocus: true, class: "help-sheet" },
    html("p", { class: "hint" }, "Just write. A line is story unless it starts with a mark."),
    tableOf("Marks", "code", MARKS),
    tableOf("Keys", "kbd", KEYS),
  );
}
