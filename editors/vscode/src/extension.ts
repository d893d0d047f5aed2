import * as vscode from "vscode";
import { convert } from "./convert";
import { openPreview } from "./panel";
import { Server } from "./server";
import { showStatus } from "./status";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = new Server(context);
  running = server;
  const { registerCommand } = vscode.commands;
  context.subscriptions.push(
    showStatus(server),
    registerCommand("algls.convert", (notation) => convert(server, "selection", notation)),
    registerCommand("algls.convertFile", (notation) => convert(server, "file", notation)),
    registerCommand("algls.preview", () => openPreview(server, context.extensionUri)),
    registerCommand("algls.restart", () => server.restart()),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
