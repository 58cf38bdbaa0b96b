// The book's files, and the sections of the one that is open.
import { folderOf, isCatalogue, isScript, nameOf } from "../files/Paths";
import type { DocumentSymbol } from "../language/Protocol";
import type { Studio } from "../Studio";
import { addTranslation } from "../translation/CatalogueActions";
import { cataloguesOf, languageName } from "../translation/Languages";
import { button, iconButton } from "../ui/Buttons";
import { type Child, fill, html, walkWithArrows } from "../ui/Dom";
import { addFile, deleteFile, deleteSection, renameFile, renameSection } from "./FileActions";
import { openForm } from "./Forms";

/** The rest are reached by searching. */
const MAX_SECTIONS_LISTED = 400;

interface Entry {
  label: Child[];
  open: () => unknown;
  /** Only the current entry has these. */
  tools?: HTMLElement[];
}

/** A list with one stop of the Tab key, which is drawn again only if it would look different. */
class EntryList {
  readonly element = html("ul", { class: "entries" });
  private gist = "";

  constructor() {
    walkWithArrows(this.element, ".entry");
  }

  show(gist: unknown, entries: () => Entry[]): void {
    if (JSON.stringify(gist) === this.gist) return;
    this.gist = JSON.stringify(gist);
    const hadFocus = this.element.contains(document.activeElement);
    const rows = entries().map(({ label, open, tools }) => {
      const entry = Object.assign(button(label, open, "entry"), { tabIndex: -1 });
      if (tools) entry.ariaCurrent = "true";
      return html("li", { class: tools && "current" }, entry, ...(tools ?? []));
    });
    fill(this.element, ...rows);
    const stop =
      this.element.querySelector<HTMLElement>(".current .entry") ??
      this.element.querySelector<HTMLElement>(".entry");
    if (!stop) return;
    stop.tabIndex = 0;
    stop.scrollIntoView({ block: "nearest" });
    if (hadFocus) stop.focus();
  }
}

function fileListOf(studio: Studio): HTMLElement {
  const { workspace, editor } = studio;
  const list = new EntryList();
  const entryOf = (path: string): Entry => {
    const home = folderOf(workspace.bookPath);
    const tools = (): HTMLElement[] => [
      iconButton("rename", `Rename file ${nameOf(path)}`, () => renameFile(studio, path)),
      iconButton("delete", `Delete file ${nameOf(path)}`, () => deleteFile(studio, path)),
    ];
    return {
      label: [html("span", {}, path.startsWith(home) ? path.slice(home.length) : path)],
      open: () => editor.show(path),
      tools: path === editor.file?.path ? tools() : undefined,
    };
  };
  const update = (): void => {
    const { book } = workspace;
    const isLoose = (path: string): boolean =>
      isScript(path) && folderOf(path) === folderOf(book.path);
    const paths = new Set([...book.files, ...workspace.paths.filter(isLoose)]);
    if (editor.file && !isCatalogue(editor.file.path)) paths.add(editor.file.path);
    list.show([...paths, editor.file?.path], () => [...paths].map(entryOf));
  };
  for (const signal of [editor.moved, workspace.changed, workspace.bookChosen])
    signal.listen(update);

  const add = iconButton("add", "New file", () => addFile(studio));
  const heading = html("div", { class: "list-heading" }, html("h2", {}, "Files"), add);
  return html("div", { class: "files" }, heading, list.element);
}

function translationListOf(studio: Studio): HTMLElement {
  const { workspace, editor } = studio;
  const list = new EntryList();
  const entryOf = ({ path, tag }: { path: string; tag: string }): Entry => {
    const remove = (): Promise<void> => deleteFile(studio, path);
    return {
      label: [html("span", {}, languageName(tag)), html("small", {}, nameOf(path))],
      open: () => editor.show(path),
      tools:
        path === editor.file?.path
          ? [iconButton("delete", `Delete file ${nameOf(path)}`, remove)]
          : undefined,
    };
  };
  const update = (): void => {
    const catalogues = cataloguesOf(workspace);
    element.hidden = isScript(workspace.bookPath);
    list.show([catalogues, editor.file?.path], () => catalogues.map(entryOf));
  };
  for (const signal of [editor.moved, workspace.changed, workspace.bookChosen])
    signal.listen(update);

  const add = iconButton("add", "New translation", () => addTranslation(studio));
  const heading = html("div", { class: "list-heading" }, html("h2", {}, "Translations"), add);
  const element = html("div", { class: "translations" }, heading, list.element);
  return element;
}

function sectionListOf(studio: Studio): HTMLElement {
  const { editor, client } = studio;
  const list = new EntryList();
  const search = html("input", {
    type: "search",
    placeholder: "Find a section",
    "aria-label": "Find a section in the whole book",
  });

  const entryOf = ({ name, detail }: DocumentSymbol, index: number): Entry => {
    const tools = (): HTMLElement[] => [
      iconButton("rename", `Rename section ${name}`, () => renameSection(studio, name)),
      iconButton("delete", `Delete section ${name}`, () => deleteSection(studio, name)),
    ];
    const open = (): Promise<void> => editor.showHeading(index);
    const label = [html("span", {}, name), detail && html("small", {}, detail)];
    return { label, open, tools: name === editor.section ? tools() : undefined };
  };
  const showOwn = (): void => {
    const at = editor.sections.findIndex(({ name }) => name === editor.section);
    const step = MAX_SECTIONS_LISTED / 4;
    const first = Math.max((Math.floor(at / step) - 2) * step, 0);
    const shown = editor.sections.slice(first, first + MAX_SECTIONS_LISTED);
    const gist = [editor.section, first, shown.map(({ name, detail }) => [name, detail])];
    list.show(gist, () => shown.map((section, index) => entryOf(section, first + index)));
  };
  const showFound = async (query: string): Promise<void> => {
    const found = (await editor.findSections(query)).slice(0, MAX_SECTIONS_LISTED);
    if (query !== search.value.trim()) return;
    list.show(found, () =>
      found.map(({ name, location }) => ({
        label: [html("span", {}, name), html("small", {}, nameOf(client.pathOf(location.uri)))],
        // The text may have been edited since the search.
        open: () => editor.showSection(name),
      })),
    );
  };
  const update = (): void => {
    const path = editor.file?.path ?? "";
    element.hidden = isScript(path) || isCatalogue(path);
    if (search.value.trim() === "") showOwn();
    else void showFound(search.value.trim());
  };
  editor.moved.listen(update);
  search.addEventListener("input", update);

  const add = iconButton("add", "New section", () => openForm(studio, "section"));
  const heading = html("div", { class: "list-heading" }, html("h2", {}, "Sections"), add);
  const element = html("div", { class: "sections" }, heading, search, list.element);
  return element;
}

export function contentsOf(studio: Studio): HTMLElement {
  const attributes = { class: "contents", "aria-label": "Contents" };
  const lists = [fileListOf(studio), sectionListOf(studio), translationListOf(studio)];
  return html("nav", attributes, ...lists);
}
