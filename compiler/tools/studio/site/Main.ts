// The studio's page, over the compiler in workers and books in the browser. Boot.ts starts it.
import { startStudio } from "../page/App";
import { toast } from "../page/ui/Toast";
import { wordsOf } from "../page/ui/Words";
import type { EngineProgram } from "./engine/EngineWorker";
import { WorkerBackend } from "./engine/WorkerBackend";
import { Offline } from "./offline/Offline";
import { BrowserStore } from "./storage/BrowserStore";
import { askToAllow, directoryInAddress, isAllowed } from "./storage/Directories";
import { Folder } from "./storage/Folder";
import { siteHome } from "./views/SiteHome";
import { askOnSplash, closeSplash } from "./views/Splash";

async function openFolder(): Promise<Folder> {
  const directory = await directoryInAddress();
  if (!directory) return new Folder(new BrowserStore());
  if (!(await isAllowed(directory))) {
    const { name } = directory.directory;
    const why = `Your browser needs you to say that the studio may work in the folder “${name}”.`;
    await askOnSplash(why, "Open the folder", () => askToAllow(directory));
  }
  return new Folder(directory);
}

export async function main(program: EngineProgram, player: WebAssembly.Module): Promise<void> {
  let folder: Folder;
  try {
    folder = await openFolder();
    await folder.refresh();
  } catch (cause) {
    const why = new URLSearchParams(location.search).has("folder")
      ? "That folder cannot be read. It may have been moved or deleted."
      : "This browser does not let the studio store books. Allow this site to keep data.";
    throw new Error(why, { cause });
  }

  const offline = new Offline();
  let isStarted = false;
  await startStudio(new WorkerBackend(program, player, folder), (studio) => {
    const stop = studio.workspace.bookChosen.listen(() => {
      stop();
      isStarted = true;
      closeSplash();
      void offline.prepare(studio.workspace);
    });
    return siteHome(studio, folder, offline);
  }).catch((error: unknown) => {
    // The book in the address may have been deleted.
    if (!isStarted) throw error;
    toast(wordsOf(error));
  });
}
