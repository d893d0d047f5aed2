// Repeats a request to the server whenever the cursor moves or the text changes.
import * as vscode from "vscode";
import type { RequestType, TextDocumentPositionParams } from "vscode-languageclient/node";
import type { Server } from "./server";

const settleMs = 60;

export function activeAlgEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor?.document.languageId === "alg" ? editor : undefined;
}

/** Calls `show` with the newest answer about the cursor, now and whenever it may have changed. */
export function followCursor<Answer>(
  server: Server,
  request: RequestType<TextDocumentPositionParams, Answer, void>,
  show: (answer: Answer | undefined) => void,
): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  let latest = 0;
  const cancel = () => {
    clearTimeout(timer);
    latest += 1;
  };
  const refresh = () => {
    cancel();
    const ticket = latest;
    timer = setTimeout(async () => {
      const editor = activeAlgEditor();
      const answer = editor && (await server.askAtCursor(request, editor));
      if (ticket === latest) show(answer);
    }, settleMs);
  };
  refresh();
  return vscode.Disposable.from(
    { dispose: cancel },
    server.onDidChange(refresh),
    vscode.window.onDidChangeActiveTextEditor(refresh),
    vscode.window.onDidChangeTextEditorSelection(refresh),
    // Also fires when a document's language changes.
    vscode.workspace.onDidOpenTextDocument(refresh),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.languageId === "alg") refresh();
    }),
  );
}
