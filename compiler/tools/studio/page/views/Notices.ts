// What the writer must know about text that is not safely in its file.
import type { OpenFile } from "../files/OpenFile";
import { nameOf } from "../files/Paths";
import { backend, contact } from "../Server";
import type { Studio } from "../Studio";
import { button } from "../ui/Buttons";
import { tell } from "../ui/Dialog";
import { download, fill, html } from "../ui/Dom";
import { toast } from "../ui/Toast";
import { message } from "../ui/Words";
import { leaveFile } from "./FileActions";

interface Notice {
  words: string;
  actions: Record<string, () => unknown>;
}

const downloadText = (file: OpenFile): void =>
  download(nameOf(file.path), "text/plain", file.state.doc.toString());

/** Shows the two texts from their first difference to their last, with a little on either side. */
function compare(file: OpenFile): void {
  const mine = file.state.doc.toJSON();
  const theirs = file.conflict?.text.split("\n") ?? [];
  const shorter = Math.min(mine.length, theirs.length);
  let [head, tail] = [0, 0];
  while (head < shorter && mine[head] === theirs[head]) head++;
  while (tail < shorter - head && mine.at(-1 - tail) === theirs.at(-1 - tail)) tail++;

  const side = (title: string, lines: string[], others: string[]): HTMLElement => {
    const shared = new Set(others);
    const shown = lines.slice(Math.max(head - 2, 0), lines.length - tail + 2).slice(0, 5_000);
    const rows = shown.map((line) => html(shared.has(line) ? "span" : "mark", {}, `${line}\n`));
    return html("div", {}, html("h3", {}, title), html("pre", { tabindex: 0 }, ...rows));
  };
  const sides = [side("Yours", mine, theirs), side("On the disk", theirs, mine)];
  tell(`Two versions of ${file.path}`, html("div", { class: "comparison" }, ...sides));
}

function conflictNotice(studio: Studio, file: OpenFile): Notice {
  const keepMine = async (): Promise<void> => {
    const copy = await file.keepMine();
    if (copy) toast(`The other version is kept as \`${copy}\`.`);
  };
  const takeTheirs = async (): Promise<void> => {
    toast(`Your version is kept as \`${await file.takeTheirs()}\`.`);
  };
  if (file.conflict?.version === null) {
    const letGo = (): Promise<void> => takeTheirs().then(() => leaveFile(studio, file.path));
    return {
      words: `${backend.otherWriter} has deleted or moved \`${file.path}\`.`,
      actions: { "Put it back": keepMine, "Let it go": letGo },
    };
  }
  return {
    words: `${backend.otherWriter} changed \`${file.path}\` while you were writing. Whichever version you choose, a copy of the other is kept.`,
    actions: { Compare: () => compare(file), "Keep mine": keepMine, "Take theirs": takeTheirs },
  };
}

function noticesOfFile(studio: Studio, file: OpenFile): Notice[] {
  const isShown = file === studio.editor.file;
  if (file.conflict && (file.isDirty || file.hasOwnEdits || isShown))
    return [conflictNotice(studio, file)];
  if (file.failure) {
    const words = `\`${file.path}\` is not saved: ${file.failure}.`;
    return [{ words, actions: { "Download my text": () => downloadText(file) } }];
  }
  if (file.isUtf8 || !isShown) return [];
  const words = `\`${file.path}\` is not in UTF-8, so it cannot be changed here; save it as UTF-8 in another editor.`;
  return [{ words, actions: {} }];
}

function stoppedNotice(files: OpenFile[]): Notice {
  const unsaved = files.filter((file) => file.isDirty);
  if (unsaved.length > 0 && unsaved.every((file) => file.isDraftTaken))
    return {
      words: "A newer tab has taken up your text. Write on there, and close this one.",
      actions: {},
    };
  const fate = unsaved.every((file) => file.isDraftKept)
    ? "What you write is kept in this browser, and goes into the book then."
    : "This browser has no room to keep your text, so download it first.";
  return {
    words: `The studio has stopped. Start \`ffc studio\` again, and open its new address. ${fate}`,
    actions: unsaved.length > 0 ? { "Download my text": () => unsaved.forEach(downloadText) } : {},
  };
}

export function noticesOf(studio: Studio): HTMLElement {
  const element = html("div", { class: "banners", role: "alert" });
  let isReached = true;
  let shown = "";

  const update = (): void => {
    const files = [...studio.workspace.files.values()];
    const notices = isReached
      ? files.flatMap((file) => noticesOfFile(studio, file))
      : [stoppedNotice(files)];
    const gist = JSON.stringify(notices.map(({ words, actions }) => [words, Object.keys(actions)]));
    if (gist === shown) return;
    shown = gist;
    const rowOf = ({ words, actions }: Notice): HTMLElement => {
      const buttons = Object.entries(actions).map(([label, action]) => button(label, action));
      return html("div", { class: "banner" }, message(words), ...buttons);
    };
    fill(element, ...notices.map(rowOf));
  };
  contact.listen((answered) => {
    isReached = answered;
    update();
  });
  studio.workspace.statusChanged.listen(update);
  studio.editor.moved.listen(update);
  return element;
}
