// The server's custom `algls/` requests.
import { RequestType, type TextDocumentPositionParams } from "vscode-languageclient/node";
import type { Preview } from "./messages";

export interface Context {
  puzzle: string;
  notation: string;
  metric: string;
}

export interface Notation {
  id: string;
  name: string;
  puzzles: string[];
  sample: string;
  applies: boolean;
}

export const contextRequest = new RequestType<TextDocumentPositionParams, Context | null, void>("algls/context");
export const notationsRequest = new RequestType<TextDocumentPositionParams, Notation[], void>("algls/notations");
export const previewRequest = new RequestType<TextDocumentPositionParams, Preview | null, void>("algls/preview");
