// The "Convert to..." commands.
import * as vscode from "vscode";
import {
  type CodeAction,
  CodeActionRequest,
  CodeActionResolveRequest,
  Command,
  type LanguageClient,
} from "vscode-languageclient/node";
import { activeAlgEditor } from "./cursor";
import { notationsRequest } from "./protocol";
import type { Server } from "./server";

type Scope = "selection" | "file";

async function pickNotation(server: Server, editor: vscode.TextEditor, scope: Scope): Promise<string | undefined> {
  const notations = (await server.askAtCursor(notationsRequest, editor)) ?? [];
  const items = (applies: boolean) =>
    notations
      .filter((notation) => notation.applies === applies)
      .map(({ id, name, sample }) => ({ label: id, description: name, detail: sample }));
  const otherPuzzles = { label: "for other puzzles", kind: vscode.QuickPickItemKind.Separator };
  const what = scope === "selection" && editor.selection.isEmpty ? "entry" : scope;
  const picked = await vscode.window.showQuickPick([...items(true), otherPuzzles, ...items(false)], {
    placeHolder: `Convert the ${what} to`,
    matchOnDescription: true,
  });
  return picked?.label;
}

async function findAction(
  client: LanguageClient,
  editor: vscode.TextEditor,
  scope: Scope,
  id: string,
): Promise<CodeAction | undefined> {
  const offered = await client.sendRequest(CodeActionRequest.type, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(editor.document),
    range: client.code2ProtocolConverter.asRange(editor.selection),
    context: { diagnostics: [], only: [`refactor.rewrite.convert.${id}`] },
  });
  const action = offered
    ?.filter((item): item is CodeAction => !Command.is(item))
    .find(({ title }) => title.endsWith(`file to ${id}`) === (scope === "file"));
  return !action || action.edit || action.disabled ? action : client.sendRequest(CodeActionResolveRequest.type, action);
}

/** Converts to `notation`, which a key binding may give, or else asks for one. */
export async function convert(server: Server, scope: Scope, notation?: unknown): Promise<void> {
  const editor = activeAlgEditor();
  const client = server.client;
  if (!editor || !client) {
    void vscode.window.showWarningMessage(editor ? "The algls server is not running." : "Open an .alg file first.");
    return;
  }
  const id = typeof notation === "string" ? notation : await pickNotation(server, editor, scope);
  if (!id) return;

  const version = editor.document.version;
  let action: CodeAction | undefined;
  try {
    action = await findAction(client, editor, scope, id);
  } catch (refusal) {
    void vscode.window.showWarningMessage(`Not converted: ${refusal instanceof Error ? refusal.message : refusal}`);
    return;
  }
  const edit = await client.protocol2CodeConverter.asWorkspaceEdit(action?.edit);
  if (!edit) {
    void vscode.window.showInformationMessage(action?.disabled?.reason ?? `Nothing here can be converted to ${id}.`);
  } else if (editor.document.version !== version) {
    void vscode.window.showWarningMessage("The file changed during the conversion, so it was left as it is.");
  } else {
    await vscode.workspace.applyEdit(edit);
  }
}
