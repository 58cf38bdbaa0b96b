// Where the writer has changed a file, as against another program.
import {
  type ChangeDesc,
  EditorSelection,
  type EditorState,
  type SelectionRange,
  StateField,
  Transaction,
} from "@codemirror/state";

/** An empty range is where text was deleted. */
export const ownEdits = StateField.define<readonly SelectionRange[]>({
  create: () => [],
  update: (old, transaction) => {
    const { changes } = transaction;
    if (changes.empty) return old;
    const ranges = old.map((range) => range.map(changes));
    if (transaction.annotation(Transaction.addToHistory) !== false && !isRemote(transaction)) {
      changes.iterChangedRanges((_from, _to, from, to) => {
        ranges.push(EditorSelection.range(from, to));
      });
    }
    // A selection sorts its ranges, and joins those that overlap.
    return ranges.length > 0 ? EditorSelection.create(ranges).ranges : [];
  },
});

function isRemote(transaction: Transaction): boolean {
  return transaction.annotation(Transaction.remote) === true;
}

/** Whether `changes` reach into what the writer typed, or touch a place where they deleted. */
export function touchesOwnEdits(state: EditorState, changes: ChangeDesc): boolean {
  let touches = false;
  changes.iterChangedRanges((from, to) => {
    touches ||= state
      .field(ownEdits)
      .some((own) => (own.empty ? from <= own.to && own.to <= to : from < own.to && own.from < to));
  });
  return touches;
}
