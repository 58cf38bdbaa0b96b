import { stemOf } from "../files/Paths";
import type { Workspace } from "../files/Workspace";
import { bytesOf, type Fields, runJob, type Watch } from "../Jobs";
import { languageName, translationsOf } from "../translation/Languages";
import { ask, type Field } from "../ui/Dialog";
import { download, html } from "../ui/Dom";
import { toast } from "../ui/Toast";

const ON_PAPER = "The same game for two dice and a pencil, with its rules and an Adventure Sheet.";

const FORMATS = {
  html: {
    label: "A web page",
    type: "text/html",
    about: "One file that plays in any browser, offline too.",
  },
  pdf: { label: "A PDF, to print", type: "application/pdf", about: ON_PAPER },
  docx: {
    label: "A Word document, to edit",
    type: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    about: ON_PAPER,
  },
  epub: { label: "An EPUB, for e-readers", type: "application/epub+zip", about: ON_PAPER },
  ffb: {
    label: "A compiled book (.ffb)",
    type: "application/octet-stream",
    about: "For ffvm in a terminal, or a program of your own. It holds no pictures.",
  },
};
type Format = keyof typeof FORMATS;

const [ORIGINAL, ALL] = ["", "*"];

const formatOf = (fields: Fields): Format => fields.format as Format;

/** The tag of one translation, or else `ORIGINAL` or `ALL`. */
const versionOf = (fields: Fields): string =>
  (formatOf(fields) === "html" ? fields.pageVersion : fields.version) ?? ORIGINAL;

function fieldsOf(workspace: Workspace, note: HTMLElement): Field[] {
  const own = workspace.book.language;
  const translations = translationsOf(workspace);
  const versions = {
    [ORIGINAL]: own === "" ? "The original" : `${languageName(own)}, the original`,
    ...Object.fromEntries(translations.map(({ tag }) => [tag, languageName(tag)])),
  };
  const labels = Object.entries(FORMATS).map(([name, { label }]) => [name, label] as const);
  return [
    { name: "format", label: "As", options: Object.fromEntries(labels), note },
    {
      name: "page",
      label: "Size of page",
      options: { a5: "A5", a4: "A4", "6x9": "6 × 9 inches", letter: "US Letter" },
      isShown: ({ format }) => format === "pdf" || format === "docx",
    },
    {
      name: "pageVersion",
      label: "Languages",
      options: { [ALL]: "All of them, for the reader to choose from", ...versions },
      isShown: ({ format }) => translations.length > 0 && format === "html",
    },
    {
      name: "version",
      label: "Language",
      options: versions,
      isShown: ({ format }) => translations.length > 0 && format !== "html",
    },
    {
      name: "language",
      label: "The language that the book is written in, such as en or pt-BR",
      value: "en",
      isShown: (all) =>
        own === "" && all.format !== "ffb" && [ORIGINAL, ALL].includes(versionOf(all)),
    },
  ];
}

/** As `--lang` would be given them. An empty one stands for the book as it is written. */
function languagesOf(workspace: Workspace, fields: Fields): string[] {
  const version = versionOf(fields);
  if (version !== ORIGINAL && version !== ALL) return [version];
  const tags = translationsOf(workspace).map(({ tag }) => tag);
  const others = version === ALL ? tags : [];
  const own = workspace.book.language;
  if (formatOf(fields) === "ffb") return [""];
  if (own !== "") return [others.length > 0 ? own : "", ...others];
  const typed = fields.language?.trim() ?? "";
  if (typed === "" || tags.includes(typed))
    throw new Error(
      "Give the language that the book is written in, and not one that it is translated into.",
    );
  return [typed, ...others];
}

async function contentsOf(workspace: Workspace, fields: Fields, watch: Watch): Promise<BlobPart> {
  const [language = "", ...otherLanguages] = languagesOf(workspace, fields);
  const order = { book: workspace.bookPath, language };
  const format = formatOf(fields);
  if (format === "html") return (await runJob("export", { ...order, otherLanguages }, watch)).html;
  const { bytes } = await (format === "ffb"
    ? runJob("compile", order, watch)
    : runJob("print", { ...order, format, page: fields.page ?? "a5" }, watch));
  return bytesOf(bytes);
}

export function exportBook(workspace: Workspace): Promise<void> {
  const about = html("p", { class: "hint" });
  return ask({
    title: "Export the book",
    fields: fieldsOf(workspace, about),
    verb: "Download",
    progress: "Making the book…",
    onInput: (fields) => (about.textContent = FORMATS[formatOf(fields)].about),
    submit: async (fields, watch) => {
      await workspace.saveAll();
      const { path, title } = workspace.book;
      const [format, version] = [formatOf(fields), versionOf(fields)];
      const suffix = version === ORIGINAL || version === ALL ? "" : `-${version}`;
      const name = `${title || stemOf(path)}${suffix}.${format}`;
      download(name, FORMATS[format].type, await contentsOf(workspace, fields, watch));
      toast(`\`${name}\` is among your downloads.`);
    },
  });
}
