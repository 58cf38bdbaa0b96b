// Adding, renaming and deleting files and sections. The book's `use` lines follow its files.
import type { FileChanges, Move, Recipe } from "../files/Actions";
import { folderOf, isScript, nameOf, stemOf } from "../files/Paths";
import { offerUndo } from "../files/UndoOffer";
import { runJob } from "../Jobs";
import { changeOf, type DocumentSymbol, offsetOf, spanOf } from "../language/Protocol";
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

/** Keeps the editor and the open book up with a file that moves, and offers to take that back. */
function following(studio: Studio): Recipe["afterMove"] {
  const { workspace, editor } = studio;
  const book = workspace.bookPath;
  return async (move: Move, copy, revert) => {
    if (move.kind === "remove") {
      await leaveFile(studio, move.path);
      toast(`\`${move.path}\` has been moved to \`${copy}\`.`, revert);
    } else if (move.kind === "rename") {
      if (move.from === workspace.bookPath) await openBook(studio, move.to);
      else if (!editor.file) await editor.show(move.to);
      toast(`\`${move.from}\` has been renamed \`${move.to}\`.`, revert);
    } else {
      if (workspace.bookPath === "") await openBook(studio, book);
      await editor.show(move.path);
      if (move.kind === "restore") toast(`\`${move.path}\` is back.`);
    }
  };
}

/** What changes in the folder's books when a file comes, goes or is renamed. */
async function relinked({ workspace }: Studio, from?: string, to?: string): Promise<FileChanges> {
  await workspace.saveAll();
  const { edits, mentions } = await runJob("relink", { book: workspace.bookPath, from, to });
  const changes = await workspace.changesOf(edits.filter(({ path }) => to ?? path !== from));
  for (const mention of mentions) {
    const file = await workspace.open(mention.path);
    changes.set(file, [...(changes.get(file) ?? []), changeOf(file.state.doc, mention)]);
  }
  if (from !== undefined && to !== undefined) {
    // The rename can be undone from the file itself too.
    const file = await workspace.open(from);
    changes.set(file, changes.get(file) ?? []);
  }
  return changes;
}

export async function addFile(studio: Studio): Promise<void> {
  const { workspace, editor } = studio;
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
      const starter = isScript(path) && (await runJob("start", { title: name, from: "script" }));
      await workspace.actions.perform({
        plan: async (): Promise<FileChanges> =>
          isScript(book) ? new Map() : relinked(studio, undefined, path),
        move: { kind: "create", path, text: starter ? starter.text : "" },
        afterMove: following(studio),
      });
    },
  });
  editor.view.focus();
}

export function renameFile(studio: Studio, from: string): Promise<void> {
  return ask({
    title: `Rename ${nameOf(from)}`,
    fields: [{ name: "name", label: "New name", value: stemOf(from) }],
    verb: "Rename",
    submit: async ({ name = "" }) => {
      const to = pathFor(folderOf(from), name, isScript(from) ? ".fight" : ".ff");
      if (to === from) return;
      await studio.workspace.actions.perform({
        plan: () => relinked(studio, from, to),
        replan: (isRedo) => (isRedo ? relinked(studio, from, to) : relinked(studio, to, from)),
        move: { kind: "rename", from, to },
        afterMove: following(studio),
      });
    },
  });
}

export function deleteFile(studio: Studio, path: string): Promise<void> {
  return studio.workspace.actions.perform({
    plan: () => relinked(studio, path),
    move: { kind: "remove", path },
    afterMove: following(studio),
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

  const { revision } = file;
  const inverse = file.state.changes({ from: span.from, insert });
  offerUndo(file, doc, `The section \`${name}\` has been moved to \`${copy}\`.`, async () => {
    const changes = file.rebased(inverse, revision);
    let from = 0;
    changes.iterChangedRanges((start) => (from = start));
    file.change({ changes });
    await studio.editor.showLine(file.path, file.state.doc.lineAt(from).number);
  });
}
