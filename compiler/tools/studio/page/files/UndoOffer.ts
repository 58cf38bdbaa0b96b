import type { Text } from "@codemirror/state";
import { toast } from "../ui/Toast";
import type { OpenFile } from "./OpenFile";

/**
 * Shows a message that offers to undo a change of `file`. It closes if the editor's own undo brings
 * back `before`, since undoing the change a second time would write its words twice.
 */
export function offerUndo(file: OpenFile, before: Text, words: string, undo: () => unknown): void {
  const note = toast(words, undo);
  const stopListening = file.updated.listen(() => {
    if (file.state.doc.eq(before)) note.remove();
    if (!note.isConnected) stopListening();
  });
}
