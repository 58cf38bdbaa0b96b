// Small forms that write source. jobs/FormJob.cpp turns their fields into lines, and places them.
import { changesOf } from "../files/Changes";
import { type Fields, Latest, type LineEdit, runJob } from "../Jobs";
import { whenQuiet } from "../Signal";
import type { Studio } from "../Studio";
import { ask, type Field } from "../ui/Dialog";
import { fill, html } from "../ui/Dom";
import { message, wordsOf } from "../ui/Words";

const PREVIEW_DELAY_MILLISECONDS = 200;
const NEW_SECTIONS = "A section that does not exist yet is made for you.";

/** Stands for the book's sections, which are known only when a form opens. */
const SECTIONS: string[] = [];

const half = (name: string, label: string, more: Partial<Field> = {}): Field => ({
  name,
  label,
  isHalf: true,
  ...more,
});

const TESTS = {
  luck: "Test your Luck",
  skill: "Test your Skill",
  stamina: "Test your Stamina",
  dice: "A roll of my own",
};

const SOURCES = {
  later: "Gets it somewhere else",
  here: "Gets it at the cursor",
  start: "Starts with it",
};

const FORMS = {
  section: {
    intro: "Give it a title, a short name or a number.",
    fields: [{ name: "name", label: "Name", example: "The Cellar" }],
  },
  choice: {
    intro: NEW_SECTIONS,
    fields: [
      { name: "text", label: "The reader sees", example: "Go down the steps" },
      half("to", "It leads to", { example: "The Cellar", suggestions: SECTIONS }),
      half("condition", "Only if (optional)", { example: "gold >= 2" }),
      { name: "once", label: "It can be taken only once", isCheckbox: true },
      {
        name: "shown",
        label: "Show it greyed out until then",
        isCheckbox: true,
        isShown: ({ condition }) => condition !== "",
      },
    ],
  },
  test: {
    intro: NEW_SECTIONS,
    fields: [
      { name: "kind", label: "Test", options: TESTS },
      {
        name: "roll",
        label: "It succeeds if",
        value: "2d6 >= 7",
        isShown: (all) => all.kind === "dice",
      },
      half("success", "On a success, say", { example: "You keep your footing." }),
      half("successTo", "On a success, go to", { suggestions: SECTIONS }),
      half("failure", "On a failure, say", { example: "You slip." }),
      half("failureTo", "On a failure, go to", { suggestions: SECTIONS }),
      half("damage", "STAMINA lost on a failure", { example: "1d3" }),
    ],
  },
  fight: {
    intro: `A hero who loses the fight loses the game. ${NEW_SECTIONS}`,
    fields: [
      { name: "name", label: "Foe", example: "River Troll" },
      half("skill", "SKILL", { value: "6" }),
      half("stamina", "STAMINA", { value: "8" }),
      half("to", "After winning, go to (optional)", { suggestions: SECTIONS }),
      half("escape", "Escaping leads to (optional)", { suggestions: SECTIONS }),
    ],
  },
  stat: {
    intro: "A stat is a number on the reader’s character sheet.",
    fields: [
      { name: "name", label: "Name", example: "FEAR" },
      half("value", "It starts at", { value: "1d6" }),
      half("minimum", "It never falls below (optional)", { value: "0" }),
    ],
  },
  item: {
    intro: "An item is a thing that the reader can carry, and that a choice can need or cost.",
    fields: [
      { name: "name", label: "Name", example: "silver key" },
      {
        name: "description",
        label: "The sheet describes it as (optional)",
        example: "It is warm.",
      },
      half("price", "Its price in a shop (optional)", { example: "3" }),
      half("weight", "Its weight in a pack (optional)", { example: "1" }),
      { name: "source", label: "The reader", options: SOURCES },
    ],
  },
  picture: {
    intro: "The description is for a terminal, and for readers who cannot see the picture.",
    fields: [
      { name: "description", label: "Description", example: "A full moon over the chimneys" },
    ],
  },
} satisfies Record<string, { intro: string; fields: Field[] }>;

export type FormName = keyof typeof FORMS;

/** A file that a form's lines name. */
export interface Attachment {
  path: string;
  preview: HTMLElement;
  /** It is called once the lines are known to be sound. */
  save: () => Promise<unknown>;
}

export const titleOfForm = (form: FormName): string =>
  `Add ${form === "item" ? "an" : "a"} ${form}`;

export async function openForm(
  { workspace, editor }: Studio,
  form: FormName,
  attachment?: Attachment,
): Promise<void> {
  const { file } = editor;
  if (!file) return;
  const editsFor = async (typed: Fields, signal?: AbortSignal): Promise<LineEdit[]> => {
    await workspace.saveAll();
    const { doc } = file.state;
    const line = doc.lineAt(editor.cursor).number - 1;
    const fields = { ...typed, file: attachment?.path ?? "" };
    const order = { book: workspace.bookPath, path: file.path, line, form, fields };
    const { edits } = await runJob("form", order, { signal });
    await file.refresh();
    if (doc !== file.state.doc || file.conflict)
      throw new Error("The file has changed; try again.");
    return edits;
  };

  const source = html("pre", { tabindex: 0 });
  const latest = new Latest();
  let typed: Fields = {};
  const preview = whenQuiet(PREVIEW_DELAY_MILLISECONDS, () =>
    latest.run(
      async (signal) => {
        const edits = await editsFor(typed, signal);
        fill(source, edits.map(({ text }) => text.replace(/^\n+|\n+$/g, "")).join("\n\n"));
      },
      (error) => fill(source, html("span", { class: "hint" }, message(wordsOf(error)))),
    ),
  );

  const isInSection = !["section", "stat", "item"].includes(form);
  await editor.outline();
  if (isInSection && editor.section === "") {
    if (editor.sections.length === 0) throw new Error("Add a section first.");
    await editor.showHeading(0);
  }
  const names = (await editor.findSections("")).map(({ name }) => name);
  const fields: Field[] = FORMS[form].fields;
  await ask({
    title: titleOfForm(form) + (isInSection ? ` to ${editor.section}` : ""),
    intro: FORMS[form].intro,
    fields: fields.map((field) => ({ ...field, suggestions: field.suggestions && names })),
    extra: html(
      "figure",
      { class: "preview" },
      attachment?.preview,
      html("figcaption", {}, "This will be written"),
      source,
    ),
    verb: "Add",
    onInput: (values) => {
      typed = values;
      preview();
    },
    submit: async (values) => {
      let edits = await editsFor(values);
      if (attachment) edits = await attachment.save().then(() => editsFor(values));
      const list = changesOf(file.state.doc, edits);
      const changes = file.state.changes(list);
      const [{ from, insert } = { from: 0, insert: "" }] = list;
      const anchor = changes.mapPos(from, -1) + insert.trimEnd().length;
      file.change({ changes, selection: { anchor }, scrollIntoView: true });
    },
  });
  editor.view.focus();
}
