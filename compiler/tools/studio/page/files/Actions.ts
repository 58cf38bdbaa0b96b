// Changes to several files, which are done, undone and redone whole. Each file's undo history holds
// a mark of the action, and stepping over it in one file steps over it in all.
import { invertedEffects, redo, undo } from "@codemirror/commands";
import { type ChangeSet, type ChangeSpec, StateEffect, type Transaction } from "@codemirror/state";
import { call, type Save, type Saved } from "../Server";
import { attempt } from "../ui/Toast";
import type { OpenFile } from "./OpenFile";
import type { Workspace } from "./Workspace";

export type FileChanges = Map<OpenFile, ChangeSpec>;

/** What happens to a file itself. */
export type Move =
  | { kind: "create"; path: string; text: string }
  | { kind: "rename"; from: string; to: string }
  | { kind: "remove"; path: string }
  | { kind: "restore"; path: string; copy: string };

/** A place that an action changed. */
export interface FileOffset {
  file: OpenFile;
  offset: number;
}

export interface Recipe {
  plan: () => Promise<FileChanges>;
  /** Plans an undo or a redo afresh, for a book that may have gained mentions of a name. */
  replan?: (isRedo: boolean, place?: FileOffset) => Promise<FileChanges>;
  move?: Move;
  /** Follows each move. `copy` is where a removed file went, and `revert` takes the move back. */
  afterMove?: (move: Move, copy: string, revert: () => Promise<void>) => Promise<void>;
}

interface Action {
  recipe: Recipe;
  isDone: boolean;
  /** What takes the last step back, with the revision of the file that it fits. */
  inverse: Map<OpenFile, { changes: ChangeSet; revision: number }>;
  nextMove?: Move;
  /** It keeps its undo history while it is set aside. */
  removed?: OpenFile;
  /** Whether the text of every open file is as the last step left it. */
  isLatest: () => boolean;
}

const mark = StateEffect.define<{ action: Action; isDone: boolean }>();
const marksOf = ({ effects }: Transaction): { action: Action; isDone: boolean }[] =>
  effects.flatMap((effect) => (effect.is(mark) ? [effect.value] : []));

/** Makes the undo history keep the marks. */
export const actionMarks = invertedEffects.of((transaction) =>
  marksOf(transaction).map(({ action, isDone }) => mark.of({ action, isDone: !isDone })),
);

function inverseOf(move: Move, copy: string): Move {
  if (move.kind === "rename") return { kind: "rename", from: move.to, to: move.from };
  if (move.kind === "remove") return { kind: "restore", path: move.path, copy };
  return { kind: "remove", path: move.path };
}

function send(saves: Save[], move?: Move): Promise<Saved> {
  if (!move) return call("saveAll", { saves });
  if (move.kind !== "create") return call(move.kind, { ...move, saves });
  return call("saveAll", { saves: [...saves, { path: move.path, base: null, text: move.text }] });
}

/** The file's own undo or redo, if that is the one which brings the action to its present state. */
function historyStepOf({ state }: OpenFile, action: Action): Transaction | undefined {
  const steps: Transaction[] = [];
  for (const command of [undo, redo]) command({ state, dispatch: (step) => steps.push(step) });
  return steps.find((step) =>
    marksOf(step).some((each) => each.action === action && each.isDone === action.isDone),
  );
}

export class Actions {
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  constructor(private readonly workspace: Workspace) {}

  /** If it throws, no file has changed. */
  perform(recipe: Recipe): Promise<void> {
    const action: Action = {
      recipe,
      isDone: false,
      inverse: new Map(),
      nextMove: recipe.move,
      isLatest: () => true,
    };
    return this.inOrder(() => this.step(action, recipe.plan));
  }

  /** Takes over a file's undo or redo of an action. False for any other transaction. */
  intercept(file: OpenFile, transaction: Transaction): boolean {
    const [wanted] = marksOf(transaction);
    if (!wanted || wanted.isDone === wanted.action.isDone) return false;
    let place: FileOffset | undefined;
    transaction.changes.iterChangedRanges((offset) => (place ??= { file, offset }));
    attempt(() => this.turn(wanted.action, wanted.isDone, place));
    return true;
  }

  /** Runs `command` at once, or else when the actions that are under way have finished. */
  whenIdle(command: () => unknown): void {
    if (this.waiting === 0) command();
    else void this.queue.then(() => this.whenIdle(command));
  }

  private turn(action: Action, isDone: boolean, place?: FileOffset): Promise<void> {
    const plan = async (): Promise<FileChanges> => {
      const { replan } = action.recipe;
      if (replan && !action.isLatest()) return replan(isDone, place);
      const inverses = [...action.inverse];
      return new Map(inverses.map(([file, it]) => [file, file.rebased(it.changes, it.revision)]));
    };
    return this.inOrder(async () => {
      if (action.isDone !== isDone) await this.step(action, plan);
    });
  }

  private async step(action: Action, plan: () => Promise<FileChanges>): Promise<void> {
    const { workspace } = this;
    const isUnchanged = this.snapshot();
    const changes = await plan();

    const move = action.nextMove;
    const moved = move && workspace.files.get(move.kind === "rename" ? move.from : move.path);
    const files = [...new Set([...changes.keys(), ...(moved ? [moved] : [])])];
    const commit = async (): Promise<string> => {
      if (!isUnchanged()) throw new Error("The text has changed; try again.");
      const { copy = "" } = await this.saveAndApply(action, files, changes);
      if (move?.kind === "rename" && moved) workspace.relocate(moved, move.to);
      if (move?.kind === "remove") workspace.close(move.path);
      if (move?.kind === "restore" && action.removed) workspace.add(action.removed);
      action.removed = move?.kind === "remove" ? moved : undefined;
      action.nextMove = move && inverseOf(move, copy);
      action.isLatest = this.snapshot();
      return copy;
    };
    // No file's own save or refresh may come in between.
    const copy = await files.reduce((inner, file) => () => file.inTurn(inner), commit)();

    const { isDone } = action;
    if (move) await action.recipe.afterMove?.(move, copy, () => this.turn(action, !isDone));
    void workspace.look().catch(() => undefined);
  }

  /** The disk comes first, since it may refuse. What is typed meanwhile is kept. */
  private async saveAndApply(action: Action, files: OpenFile[], plan: FileChanges): Promise<Saved> {
    const edits = files.map((file) => {
      const changes = file.state.changes(plan.get(file));
      this.refuseUnfit(file, changes);
      return { file, changes, doc: changes.apply(file.state.doc), revision: file.revision };
    });
    const saves = edits.map(({ file, doc }) => file.saveOf(doc));
    const saved = await send(saves, action.nextMove);

    action.isDone = !action.isDone;
    action.inverse.clear();
    edits.forEach(({ file, doc, ...edit }, at) => {
      file.setBase(saved.versions[at] ?? null, doc);
      if (!plan.has(file)) return;
      const changes = file.rebased(edit.changes, edit.revision);
      const before = file.state.doc;
      const step = historyStepOf(file, action);
      if (step) {
        file.apply([step]);
        // Another program may have added mentions, of which the history knows nothing.
        file.replaceText(changes.apply(before).toString());
      } else {
        file.change({ changes, effects: mark.of({ action, isDone: action.isDone }) });
      }
      action.inverse.set(file, { changes: changes.invert(before), revision: file.revision });
    });
    return saved;
  }

  private refuseUnfit(file: OpenFile, changes: ChangeSet): void {
    const refuse = (reason: string): never => {
      throw new Error(`\`${file.path}\` ${reason}. Nothing has been changed.`);
    };
    if (this.workspace.files.get(file.path) !== file) refuse("is no longer there");
    if (file.conflict) refuse("has been changed by another program");
    if (!file.isUtf8 && !changes.empty) refuse("is not in UTF-8, so it cannot be edited here");
  }

  /** Gives a test of whether the open files still hold what they do now. */
  private snapshot(): () => boolean {
    const { files } = this.workspace;
    const docs = new Map([...files.values()].map((file) => [file, file.state.doc]));
    return () =>
      [...files.values()].every(
        (file) => docs.get(file)?.eq(file.state.doc) ?? file.revision === 0,
      );
  }

  private inOrder(work: () => Promise<void>): Promise<void> {
    this.waiting++;
    const result = this.queue.then(work).finally(() => this.waiting--);
    this.queue = result.catch(() => undefined);
    return result;
  }
}
