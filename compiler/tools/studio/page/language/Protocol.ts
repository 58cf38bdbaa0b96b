// As much of the Language Server Protocol as the page uses. Both count in UTF-16.
import type { Text } from "@codemirror/state";
import type { Change } from "../files/Changes";

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Location {
  uri: string;
  range: Range;
}

export interface TextEdit {
  range: Range;
  newText: string;
}

export interface WorkspaceEdit {
  changes?: Record<string, TextEdit[]>;
}

export interface Diagnostic {
  range: Range;
  /** 1 for an error, 2 for a warning. */
  severity?: number;
  message: string;
}

export interface CompletionItem {
  label: string;
  detail?: string;
  sortText?: string;
  textEdit?: TextEdit;
}

export interface DocumentSymbol {
  name: string;
  detail?: string;
  kind: number;
  range: Range;
  selectionRange: Range;
}

/** The kind of symbol that a section is. */
export const SECTION = 3;

export interface Legend {
  tokenTypes: string[];
  tokenModifiers: string[];
}

/** What each request gives, unless it gives null. */
export interface Results {
  initialize: { capabilities: { semanticTokensProvider: { legend: Legend } } };
  "textDocument/codeAction": { title: string; diagnostics: Diagnostic[]; edit?: WorkspaceEdit }[];
  "textDocument/completion": CompletionItem[] | { items: CompletionItem[]; isIncomplete: boolean };
  "textDocument/definition": Location | Location[];
  "textDocument/documentSymbol": DocumentSymbol[];
  "textDocument/formatting": TextEdit[];
  "textDocument/hover": { contents: { value: string } };
  "textDocument/prepareRename": Range | { range: Range };
  "textDocument/rename": WorkspaceEdit;
  "textDocument/semanticTokens/range": { data: number[] };
  "workspace/symbol": { name: string; kind: number; location: Location }[];
}

export const CAPABILITIES = {
  textDocument: {
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    hover: { contentFormat: ["plaintext"] },
  },
};

export function positionOf(doc: Text, offset: number): Position {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

export function rangeOf(doc: Text, from: number, to: number): Range {
  return { start: positionOf(doc, from), end: positionOf(doc, to) };
}

export function offsetOf(doc: Text, position: Position): number {
  if (position.line >= doc.lines) return doc.length;
  const line = doc.line(position.line + 1);
  return Math.min(line.from + position.character, line.to);
}

export function spanOf(doc: Text, { start, end }: Range): { from: number; to: number } {
  return { from: offsetOf(doc, start), to: offsetOf(doc, end) };
}

export function changeOf(doc: Text, edit: TextEdit): Change {
  return { ...spanOf(doc, edit.range), insert: edit.newText };
}
