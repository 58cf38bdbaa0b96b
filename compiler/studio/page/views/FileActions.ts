// Adding, renaming and deleting files and sections. The book's `use` lines follow its files.
import { folderOf, isScript, nameOf, stemOf } from "../files/Paths";
import { runJob } from "../Jobs";
import { type DocumentSymbol, offsetOf, spanOf } from "../language/Protocol";
import { call } from "../Server";
import { openBook, type Studio } from "../Studio";
import { ask } from "../ui/Dialog";
import { toast } from "../ui/Toast";

function pathFor(folder: string, typed: string, extension: string): string {
  const name = typed.trim();
  if (name === "" || /[/\\]/.test(name)) throw new Error("Give the file a name, with no slashes.");
  return folder + (name.toLowerCase().endsWith(extension) ? name : name + extension);
}

/** Closes a file that is no longer there. */
export async function leaveFile({ workspace, editor }: Studio, path: string): Promise<void> {
  workspace.close(path);
  if (path === workspace.bookPath) workspace.chooseBook("");
  else if (!editor.file && workspace.bookPath) await editor.show(workspace.bookPath);
}

export async function addFile({ workspace, editor }: Studio): Promise<void> {
  const book = workspace.bookPath;
  const script = { ".fight": "A fighter’s script" };
  const options = isScript(book) ? script : { ".ff": "More of the book", ...script };
  await ask({
    title: "New file",
    fields: [
      { name: "name", label: "Name", example: "chapter-two" },
      { name: "extension", label: "It holds", options },
    ],
    verb: "Add",
    submit: async ({ name = "", extension = "" }) => {
      const path = pathFor(folderOf(book), name, extension);
      await workspace.saveAll();
      const starter = isScript(path) && (await runJob("start", { title: name, from: "script" }));
      await workspace.create({ path, text: starter ? starter.text : "" });
      if (!isScript(book)) await workspace.edit((await runJob("relink", { book, to: path })).edits);
      await workspace.saveAll();
      await workspace.look();
      await editor.show(path);
    },
  });
  editor.view.focus();
}

export function renameFile(studio: Studio, from: string): Promise<void> {
  const { workspace, editor } = studio;
  return ask({
    title: `Rename ${nameOf(from)}`,
    fields: [{ name: "name", label: "New name", value: stemOf(from) }],
    verb: "Rename",
    submit: async ({ name = "" }) => {
      const book = workspace.bookPath;
      const to = pathFor(folderOf(from), name, isScript(from) ? ".fight" : ".ff");
      if (to === from) return;
      await workspace.saveAll();
      const { edits } = await runJob("relink", { book, from, to });
      await call("rename", { from, to });
      workspace.close(from);
      await (from === book ? openBook(studio, to) : editor.show(to));
      await workspace.edit(
        edits.map((edit) => (edit.path === from ? { ...edit, path: to } : edit)),
      );
      await workspace.saveAll();
      await workspace.look();
    },
  });
}

export async function deleteFile(studio: Studio, path: string): Promise<void> {
  const { workspace, editor } = studio;
  const book = workspace.bookPath;
  await workspace.saveAll();
  const { edits } = await runJob("relink", { book, from: path });
  const users = edits.filter((edit) => edit.path !== path);
  const { copy } = await call("remove", { path });
  await leaveFile(studio, path);
  await workspace.edit(users);
  await workspace.saveAll();
  await workspace.look();

  toast(`\`${path}\` has been moved to \`${copy}\`.`, async () => {
    await call("restore", { copy, path });
    await workspace.saveAll();
    for (const user of users)
      await workspace.edit((await runJob("relink", { book: user.path, to: path })).edits);
    await workspace.saveAll();
    await workspace.look();
    await openBook(studio, book);
    await editor.show(path);
  });
}

/** The text may have changed since the outline was made. */
async function freshSection({ editor }: Studio, name: string): Promise<DocumentSymbol> {
  await editor.outline();
  const line = editor.view.state.doc.lineAt(editor.cursor).number - 1;
  const namesakes = editor.sections.filter((section) => section.name === name);
  const found = namesakes.filter(({ range }) => range.start.line <= line).at(-1) ?? namesakes[0];
  if (!found) throw new Error(`The section \`${name}\` is no longer there.`);
  return found;
}

export async function renameSection(studio: Studio, name: string): Promise<void> {
  const { selectionRange } = await freshSection(studio, name);
  await studio.editor.rename(offsetOf(studio.editor.view.state.doc, selectionRange.start));
}

export async function deleteSection(studio: Studio, name: string): Promise<void> {
  const { file } = studio.editor;
  if (!file) return;
  const { doc } = file.state;
  const span = spanOf(doc, (await freshSection(studio, name)).range);
  const gap = /^\s*\n/.exec(doc.sliceString(span.to, span.to + 1_000))?.[0] ?? "";
  const insert = doc.sliceString(span.from, span.to) + gap;
  const { copy } = await call("setAside", { path: file.path, text: insert });
  if (doc !== file.state.doc) throw new Error("The text has changed; try again.");
  file.change({ changes: { from: span.from, to: span.from + insert.length } });
  studio.editor.view.focus();

  let { from } = span;
  const stopFollowing = file.updated.listen((transactions) => {
    for (const { changes } of transactions) from = changes.mapPos(from);
  });
  toast(`The section \`${name}\` has been moved to \`${copy}\`.`, async () => {
    stopFollowing();
    // The editor's own undo may have brought it back already.
    if (!file.state.doc.toString().includes(insert)) file.change({ changes: { from, insert } });
    await studio.editor.showLine(file.path, file.state.doc.lineAt(from).number);
  });
}
