import type { Studio } from "../../page/Studio";
import type { Folder } from "../storage/Folder";

/** What the site's own views work with. */
export interface Site extends Studio {
  folder: Folder;
}
