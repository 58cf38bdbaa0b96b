import { nameOf } from "./files/Paths";
import type { Book } from "./Jobs";
import type { Studio } from "./Studio";
import { type Child, html } from "./ui/Dom";
import { importFiles } from "./views/Import";

/** The parts of the page that depend on where its books are kept. */
export interface Home {
  /** Says where that is. */
  lead: Child[];
  /** Whether the page skips the start screen when there is only one book. */
  opensLoneBook: boolean;
  /** For the header. */
  tools: HTMLElement[];
  notices?: HTMLElement;
  /** For the foot of the start screen. */
  sections: HTMLElement[];
  /** Those of the files that `importFiles` takes besides the importers' own. */
  extensions: string[];
  importFiles: (files: File[]) => Promise<void>;
  /** What goes under a book's cover. */
  captionOf?: (book: Book) => HTMLElement;
}

/** A folder of the writer's computer. */
export function folderHome(studio: Studio): Home {
  const { root } = studio.workspace;
  const folder = html("strong", { title: root }, nameOf(root));
  return {
    lead: ["Books are plain files in the folder ", folder, ", saved as you type."],
    opensLoneBook: true,
    tools: [],
    sections: [],
    extensions: [],
    importFiles: (files) => importFiles(studio, files),
  };
}
