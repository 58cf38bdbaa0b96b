import type { Home } from "../../page/Home";
import type { Studio } from "../../page/Studio";
import { button } from "../../page/ui/Buttons";
import { type Child, html } from "../../page/ui/Dom";
import type { Offline } from "../offline/Offline";
import { DirectoryStore } from "../storage/DirectoryStore";
import type { Folder } from "../storage/Folder";
import { downloadZip } from "./Copies";
import { bringIn } from "./Incoming";
import { captionOf, headerBadgeOf } from "./Keeping";
import { directoriesOf, examplesOf, footerOf, setAsideOf } from "./Shelves";
import type { Site } from "./Site";

const bannerOf = (words: string, ...buttons: Child[]): HTMLElement =>
  html("div", { class: "banner", hidden: true }, html("span", {}, words), ...buttons);

function fullBannerOf(site: Site): HTMLElement {
  const { folder } = site;
  const banner = bannerOf(
    folder.store instanceof DirectoryStore
      ? "The disk is full, so changes are not being saved. Make room on it, and saving carries on."
      : "This browser’s storage is full, so changes are not being saved. Download your books, and " +
          "then make room: delete a book under Books, or free some of the disk.",
    button("Download all as a zip", () => downloadZip(site)),
  );
  folder.changed.listen(() => (banner.hidden = !folder.isFull));
  return banner;
}

function updateBannerOf({ workspace }: Site, offline: Offline): HTMLElement {
  let declined: ServiceWorker | undefined;
  const show = (): void => {
    banner.hidden = offline.update === undefined || offline.update === declined;
  };
  const banner = bannerOf(
    "A new version of the studio is ready. Your books stay as they are.",
    button("Update now", () => workspace.saveAll().then(() => offline.startUpdate())),
    button("Later", () => {
      declined = offline.update;
      show();
    }),
  );
  offline.changed.listen(show);
  return banner;
}

/** Firefox puts this to the writer, so it waits until there are words to keep. */
function askToPersistLater({ workspace }: Site): void {
  const stop = workspace.statusChanged.listen(() => {
    if (![...workspace.files.values()].some((file) => file.hasOwnEdits)) return;
    stop();
    if ("storage" in navigator) navigator.storage.persist().catch(() => false);
  });
}

export function siteHome(studio: Studio, folder: Folder, offline: Offline): Home {
  const site = { ...studio, folder };
  const { store } = folder;
  const manual = html(
    "a",
    { class: "button quiet manual", href: "manual/", target: "turnto-manual" },
    "Manual",
  );
  const common = {
    opensLoneBook: false,
    tools: [headerBadgeOf(site), manual],
    notices: html("div", { role: "alert" }, fullBannerOf(site), updateBannerOf(site, offline)),
    extensions: [".zip"],
    importFiles: (files: File[]) => bringIn(site, files),
  };
  if (store instanceof DirectoryStore) {
    const name = html("strong", {}, store.directory.name);
    return {
      ...common,
      lead: ["Books are plain files in the folder ", name, ", saved as you type."],
      sections: [examplesOf(site), directoriesOf(site), footerOf(site, offline)],
    };
  }

  askToPersistLater(site);
  return {
    ...common,
    lead: [
      "Write a branching story, play it as you type, and publish it on screen or on paper. " +
        "Your books are kept in this browser, and are never sent anywhere.",
    ],
    sections: [examplesOf(site), directoriesOf(site), setAsideOf(site), footerOf(site, offline)],
    captionOf: (book) => captionOf(site, book),
  };
}
