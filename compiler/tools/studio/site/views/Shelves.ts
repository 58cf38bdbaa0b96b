// What the site adds to the start screen.
import { nameOf } from "../../page/files/Paths";
import { openBook } from "../../page/Studio";
import { button, iconButton } from "../../page/ui/Buttons";
import { ask, tell } from "../../page/ui/Dialog";
import { type Child, download, fill, html } from "../../page/ui/Dom";
import { attempt } from "../../page/ui/Toast";
import { counted } from "../../page/ui/Words";
import { coverOf, createBook } from "../../page/views/StartScreen";
import { fetchAssets, manifest } from "../Assets";
import type { Example } from "../Manifest";
import type { Offline, Readiness } from "../offline/Offline";
import {
  addressOf,
  canOpenDirectories,
  forgetDirectory,
  knownDirectories,
  pickDirectory,
} from "../storage/Directories";
import { DirectoryStore } from "../storage/DirectoryStore";
import { leftoversAmong } from "../storage/Kinds";
import { unzip } from "../storage/Zip";
import { downloadZip } from "./Copies";
import { addFolder } from "./Incoming";
import type { Site } from "./Site";

const READINESS: Record<Readiness, string> = {
  impossible: "Here, the studio needs a network to start.",
  preparing: "",
  partial: "Works offline. Maps, PDFs and the manual may still need a network.",
  whole: "Works offline.",
};

const sectionOf = (title: string, ...content: Child[]): HTMLElement =>
  html("section", { "aria-label": title }, html("h3", {}, title), ...content);

/** Goes past the declarations, so that a newcomer sees the text that the game is showing. */
async function showStory({ editor }: Site): Promise<void> {
  await editor.outline();
  await editor.showHeading(0);
}

async function openExample(site: Site, { name, book }: Example): Promise<void> {
  const asset = `${name}.zip`;
  const archive = new File([(await fetchAssets([asset]))(asset)], asset);
  const into = await addFolder(site, name, await unzip(archive));
  await site.workspace.look();
  await openBook(site, into + book);
  await showStory(site);
}

async function openFirstBook(site: Site): Promise<void> {
  await createBook(site, "The Ferry", "example");
  await showStory(site);
}

export function examplesOf(site: Site): HTMLElement {
  const first = coverOf(
    {
      title: "The Ferry",
      description: "A very short book that explains itself. Change a line, and play it.",
      note: "Start here",
    },
    () => openFirstBook(site),
  );
  first.classList.add("first");
  const covers = manifest.examples.map((example) =>
    coverOf(example, () => openExample(site, example)),
  );
  return sectionOf("Try an example", html("ul", { class: "covers examples" }, first, ...covers));
}

async function openDirectory(): Promise<void> {
  const directory = await pickDirectory();
  if (directory) location.assign(addressOf(directory));
}

export function directoriesOf({ folder: { store } }: Site): HTMLElement {
  const list = html("ul", { class: "stored" });
  const rowOf = (directory: DirectoryStore): HTMLElement => {
    const { name } = directory.directory;
    const forget = (): Promise<void> => forgetDirectory(directory).then(update);
    const link = html("a", { href: addressOf(directory) }, name);
    return html("li", {}, link, button("Forget", forget, "quiet small"));
  };
  const update = async (): Promise<void> => {
    const others = (await knownDirectories()).filter(({ root }) => root !== store.root);
    fill(list, ...others.map(rowOf));
  };
  attempt(update);

  const section = sectionOf(
    "Work in a folder",
    html(
      "p",
      { class: "hint" },
      "Books in a folder of your computer are plain files, which your backups and other programs see.",
    ),
    list,
    html(
      "div",
      { class: "row" },
      button("Open a folder…", openDirectory),
      store instanceof DirectoryStore &&
        html("a", { class: "button", href: addressOf() }, "Books in this browser"),
    ),
  );
  section.hidden = !canOpenDirectories();
  return section;
}

/** The browser has no file manager, so this shows `set-aside`, and what deleted books have left. */
export function setAsideOf({ folder }: Site): HTMLElement {
  const summary = html("summary");
  const list = html("ul", { class: "stored" });
  let paths: string[] = [];

  const discard = (doomed: string[]): Promise<void> =>
    ask({
      title: `Delete ${doomed.length === 1 ? nameOf(doomed[0] ?? "") : "all of these files"}?`,
      intro: "It cannot be undone.",
      fields: [],
      verb: "Delete",
      submit: () => folder.remove(doomed),
    });
  const rowOf = (path: string): HTMLElement => {
    const blob = folder.files.get(path)?.blob ?? new Blob();
    const read = async (): Promise<unknown> =>
      tell(path, html("pre", { tabindex: 0 }, await blob.text()));
    return html(
      "li",
      {},
      html("span", {}, path),
      path.endsWith(".txt") && button("Read", read, "quiet small"),
      button("Download", () => download(nameOf(path), "", blob), "quiet small"),
      iconButton("delete", `Delete ${path}`, () => discard([path])),
    );
  };
  const element = html(
    "details",
    { class: "set-aside" },
    summary,
    html("p", { class: "hint" }, "What you have deleted, and versions that others have replaced."),
    list,
    button("Delete them all…", () => discard(paths)),
  );

  const update = (): void => {
    const now = leftoversAmong(folder.files.keys());
    element.hidden = now.length === 0;
    if (now.join("\n") === paths.join("\n")) return;
    paths = now;
    summary.textContent = `Set aside: ${counted(paths.length, "file")}`;
    fill(list, ...paths.map(rowOf));
  };
  folder.changed.listen(update);
  update();
  return element;
}

export function footerOf(site: Site, offline: Offline): HTMLElement {
  const readiness = html("span", { class: "spacer" });
  offline.changed.listen(() => (readiness.textContent = READINESS[offline.readiness]));
  const all = button("Download all as a zip", () => downloadZip(site), "link");
  site.workspace.changed.listen(() => (all.hidden = site.workspace.paths.length === 0));
  const link = (href: string, words: string): HTMLElement =>
    html("a", { href, target: "turnto-manual" }, words);
  return html(
    "div",
    { class: "row colophon" },
    readiness,
    all,
    link("manual/tutorial.html", "Tutorial"),
    link("licences.txt", "Licences"),
  );
}
