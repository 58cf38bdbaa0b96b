import type { Transaction } from "@codemirror/state";
import type { FileChanges } from "../files/Actions";
import type { OpenFile } from "../files/OpenFile";
import { encoded, isCatalogue, isScript } from "../files/Paths";
import type { Workspace } from "../files/Workspace";
import { call, TAB } from "../Server";
import { Signal, whenQuiet } from "../Signal";
import {
  CAPABILITIES,
  changeOf,
  type Diagnostic,
  type Legend,
  positionOf,
  rangeOf,
  type Results,
  type WorkspaceEdit,
} from "./Protocol";

interface Message {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

/** Half a word is no mistake yet. */
const PROBLEMS_DELAY_MILLISECONDS = 450;

/** Keeps the language service, which knows all about the book's language, up with the page. */
export class Client {
  legend: Legend = { tokenTypes: [], tokenModifiers: [] };
  /** By path. */
  readonly problems = new Map<string, Diagnostic[]>();
  /** `problems` fit the text as it now is. */
  readonly checked = new Signal();

  private queue: Message[] = [];
  private readonly waiting = new Map<number, (reply: Message) => void>();
  private lastId = 0;
  private version = 0;
  private isStarted = false;
  private isSending = false;
  private wantsProblems = false;
  private readonly checkSoon = whenQuiet(PROBLEMS_DELAY_MILLISECONDS, () => this.check());

  constructor(private readonly workspace: Workspace) {
    const stopSyncing = new Map<OpenFile, () => void>();
    workspace.opened.listen((file) => {
      if (isCatalogue(file.path)) return;
      this.queue.push(this.opening(file));
      const stop = file.updated.listen((all) => all.forEach((each) => this.sync(file, each)));
      stopSyncing.set(file, stop);
      this.check();
    });
    workspace.closed.listen((file) => {
      if (isCatalogue(file.path)) return;
      stopSyncing.get(file)?.();
      stopSyncing.delete(file);
      this.problems.delete(file.path);
      this.notify("textDocument/didClose", this.about(file));
    });
    workspace.changed.listen((paths) => {
      const typeOf = (path: string): number => (workspace.paths.includes(path) ? 2 : 3);
      const changes = paths.map((path) => ({ uri: this.uriOf(path), type: typeOf(path) }));
      this.notify("workspace/didChangeWatchedFiles", { changes });
    });
  }

  /** The parameters that name a file, and a place in it. */
  about(file: OpenFile, offset?: number): object {
    const position = offset === undefined ? undefined : positionOf(file.state.doc, offset);
    return { textDocument: { uri: this.uriOf(file.path) }, position };
  }

  /** Null if there is no answer. It throws a refusal, whose message is for the writer. */
  async insist<Method extends keyof Results>(
    method: Method,
    params: object,
  ): Promise<Results[Method] | null> {
    const id = ++this.lastId;
    const reply = await new Promise<Message>((resolve) => {
      this.waiting.set(id, resolve);
      this.queue.push({ id, method, params });
      void this.send();
    });
    if (reply.error) throw new Error(reply.error.message);
    return (reply.result ?? null) as Results[Method] | null;
  }

  /** The same, but a refusal is null too. */
  ask<Method extends keyof Results>(
    method: Method,
    params: object,
  ): Promise<Results[Method] | null> {
    return this.insist(method, params).catch(() => null);
  }

  /** Opens the files that the edit names. */
  async changesOf({ changes = {} }: WorkspaceEdit): Promise<FileChanges> {
    const opening = Object.entries(changes).map(async ([uri, edits]) => {
      const file = await this.workspace.open(this.pathOf(uri));
      return [file, edits.map((edit) => changeOf(file.state.doc, edit))] as const;
    });
    return new Map(await Promise.all(opening));
  }

  async apply(edit: WorkspaceEdit): Promise<void> {
    await this.workspace.change(await this.changesOf(edit));
    this.check();
  }

  pathOf(uri: string): string {
    return decodeURIComponent(uri).slice(decodeURIComponent(this.uriOf("")).length);
  }

  uriOf(path: string): string {
    return `file://${encoded(`${this.workspace.root.replace(/\/$/, "")}/${path}`)}`;
  }

  private opening({ path, state }: OpenFile): Message {
    const textDocument = {
      uri: this.uriOf(path),
      languageId: isScript(path) ? "fight" : "ff",
      version: ++this.version,
      text: state.doc.toString(),
    };
    return { method: "textDocument/didOpen", params: { textDocument } };
  }

  private sync(file: OpenFile, { docChanged, changes, startState }: Transaction): void {
    if (!docChanged) return;
    // The last goes first, so that each range is still one of the earlier text.
    const contentChanges: object[] = [];
    changes.iterChanges((from, to, _from, _to, text) => {
      contentChanges.push({ range: rangeOf(startState.doc, from, to), text: text.toString() });
    });
    contentChanges.reverse();
    const textDocument = { uri: this.uriOf(file.path), version: ++this.version };
    this.notify("textDocument/didChange", { textDocument, contentChanges });
  }

  private notify(method: string, params: object): void {
    this.queue.push({ method, params });
    this.checkSoon();
  }

  private check(): void {
    this.wantsProblems = true;
    void this.send();
  }

  /** One batch at a time, so that messages keep their order. */
  private async send(): Promise<void> {
    if (this.isSending) return;
    this.isSending = true;
    // Whatever else this task has to say goes in the same batch.
    await Promise.resolve();
    try {
      while (this.queue.length > 0 || this.wantsProblems) await this.exchange();
    } catch {
      this.isStarted = false;
      this.queue = [];
      for (const settle of this.waiting.values()) settle({});
      this.waiting.clear();
    }
    this.isSending = false;
  }

  private async exchange(): Promise<void> {
    const isFirst = !this.isStarted;
    const wantsProblems = this.wantsProblems || isFirst;
    const requests = this.queue.filter((message) => message.id !== undefined);
    const batch = isFirst ? [...this.greeting(), ...requests] : this.queue;
    const { version } = this;
    [this.queue, this.wantsProblems] = [[], false];

    const texts = batch.map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }));
    const { messages } = await call("language", {
      tab: TAB,
      isFirst,
      wantsProblems,
      messages: texts,
    });
    this.isStarted = messages !== null;
    if (messages === null) {
      this.queue.unshift(...requests);
      this.wantsProblems = true;
      return;
    }
    if (isFirst) this.problems.clear();
    for (const text of messages) this.receive(JSON.parse(text) as Message);
    if (wantsProblems && version === this.version) this.checked.send();
  }

  /** All that a new server needs to know. */
  private greeting(): Message[] {
    const id = ++this.lastId;
    this.waiting.set(id, ({ result }) => {
      const { capabilities } = (result ?? {}) as Partial<Results["initialize"]>;
      this.legend = capabilities?.semanticTokensProvider.legend ?? this.legend;
    });
    const params = { processId: null, rootUri: this.uriOf(""), capabilities: CAPABILITIES };
    return [
      { id, method: "initialize", params },
      { method: "initialized", params: {} },
      ...[...this.workspace.files.values()]
        .filter(({ path }) => !isCatalogue(path))
        .map((file) => this.opening(file)),
    ];
  }

  private receive(message: Message): void {
    if (message.method === "textDocument/publishDiagnostics") {
      const { uri, diagnostics } = message.params as { uri: string; diagnostics: Diagnostic[] };
      this.problems.set(this.pathOf(uri), diagnostics);
    } else if (message.method === undefined && message.id !== undefined) {
      this.waiting.get(message.id)?.(message);
      this.waiting.delete(message.id);
    }
  }
}
