// Making a catalogue, bringing it up to date, and taking one back from a translator.
import { changesBetween } from "../files/Changes";
import type { OpenFile } from "../files/OpenFile";
import { folderOf, nameOf, stemOf } from "../files/Paths";
import { offerUndo } from "../files/UndoOffer";
import { pickFiles, textOf } from "../files/Uploads";
import { type NewFile, runJob, type Watch } from "../Jobs";
import { call } from "../Server";
import type { Studio } from "../Studio";
import { button } from "../ui/Buttons";
import { ask } from "../ui/Dialog";
import { html } from "../ui/Dom";
import { cataloguesOf, commonLanguages, tagOf } from "./Languages";

const OTHER = "other";

function rewrite(file: OpenFile, text: string): void {
  if (!file.isUtf8)
    throw new Error(`\`${file.path}\` is not in UTF-8, so it cannot be changed here.`);
  file.change({ changes: changesBetween(file.state.doc.toString(), text) });
}

/** As `ffc translate` does. Gives the catalogue's path. */
export async function updateCatalogue(
  { workspace }: Studio,
  language: string,
  watch: Watch,
): Promise<string> {
  await workspace.saveAll();
  const docs = new Map(Array.from(workspace.files.values(), (file) => [file, file.state.doc]));
  const catalogue = await runJob("translate", { book: workspace.bookPath, language }, watch);
  if (!workspace.paths.includes(catalogue.path)) {
    await workspace.create(catalogue);
    return catalogue.path;
  }
  const file = await workspace.open(catalogue.path);
  if ((docs.get(file) ?? file.state.doc) !== file.state.doc)
    throw new Error("The text has changed; try again.");
  rewrite(file, catalogue.text);
  return file.path;
}

/** By its name, or else by its header, since mail programs and browsers rename files. */
function languageOf({ path, text }: NewFile): string {
  const tag = tagOf(stemOf(path)) ?? tagOf(/"Language: *([\w-]+)/.exec(text)?.[1] ?? "");
  if (tag) return tag;
  throw new Error(`\`${path}\` does not say its language; give it a name such as \`fr.po\`.`);
}

async function bringIn({ workspace, editor }: Studio, upload: File): Promise<void> {
  const text = (await textOf(upload)).replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const language = languageOf({ path: upload.name, text });
  const earlier = cataloguesOf(workspace).find(({ tag }) => tag === language);
  const path = earlier?.path ?? `${folderOf(workspace.bookPath)}${language}.po`;
  if (earlier) {
    const file = await workspace.open(path);
    const { doc } = file.state;
    const { copy } = await call("setAside", { path, text: doc.toString() });
    rewrite(file, text);
    const words = `\`${nameOf(path)}\` has been replaced. The earlier one is kept as \`${copy}\`.`;
    offerUndo(file, doc, words, () => rewrite(file, doc.toString()));
  } else {
    await workspace.create({ path, text });
  }
  await editor.show(path);
}

export async function bringInCatalogues(studio: Studio, uploads: File[]): Promise<void> {
  for (const upload of uploads) await bringIn(studio, upload);
}

export function addTranslation(studio: Studio): Promise<void> {
  const pick = button(
    "bring in a translator’s .po file",
    () => {
      pick.closest("dialog")?.close();
      pickFiles([".po"], (files) => bringInCatalogues(studio, files));
    },
    "link",
  );
  return ask({
    title: "New translation",
    intro:
      "The book stays as it is. Each of its texts gets a place for the words of the other language.",
    fields: [
      {
        name: "language",
        label: "Into",
        options: {
          "": "Choose a language",
          ...commonLanguages(),
          [OTHER]: "Another language or region…",
        },
      },
      { name: "tag", label: "Its tag", example: "pt-BR", isShown: (all) => all.language === OTHER },
    ],
    extra: html("p", { class: "hint" }, "You can also ", pick),
    verb: "Start",
    progress: "Finding the book’s texts…",
    submit: async ({ language = "", tag = "" }, watch) => {
      const chosen = language === OTHER ? tag.trim() : language;
      if (chosen === "") throw new Error("Choose a language.");
      await studio.editor.show(await updateCatalogue(studio, chosen, watch));
    },
  });
}
