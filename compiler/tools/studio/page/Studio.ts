import type { Editor } from "./editor/Editor";
import type { Workspace } from "./files/Workspace";
import type { Client } from "./language/Client";

/** What every view works with. */
export interface Studio {
  workspace: Workspace;
  client: Client;
  editor: Editor;
}

export async function openBook({ workspace, editor }: Studio, path: string): Promise<void> {
  await editor.show(path);
  workspace.chooseBook(path);
  editor.view.focus();
}
