// The extension's side of the preview panel. Its page is in ../webview.
import { randomBytes } from "node:crypto";
import * as vscode from "vscode";
import { followCursor } from "./cursor";
import type { Preview, ShowMessage } from "./messages";
import { previewRequest } from "./protocol";
import type { Server } from "./server";

function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const nonce = randomBytes(16).toString("hex");
  const asset = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name));
  // The player styles itself inline, and draws its buttons with data: images.
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource} 'unsafe-inline'; img-src data:`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy}">
  <link rel="stylesheet" href="${asset("style.css")}">
  <title>Alg Preview</title>
</head>
<body>
  <h1 id="label"></h1>
  <p id="text"></p>
  <p id="facts">Put the cursor on an alg.</p>
  <p id="error" role="alert"></p>
  <main id="stage"></main>
  <script nonce="${nonce}" src="${asset("main.js")}"></script>
</body>
</html>`;
}

let openPanel: vscode.WebviewPanel | undefined;

export function openPreview(server: Server, extensionUri: vscode.Uri): void {
  if (openPanel) {
    openPanel.reveal(undefined, true);
    return;
  }
  const assets = vscode.Uri.joinPath(extensionUri, "dist", "webview");
  const panel = vscode.window.createWebviewPanel(
    "algls.preview",
    "Alg Preview",
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { enableScripts: true, localResourceRoots: [assets] },
  );
  openPanel = panel;

  // The last preview is kept while the cursor is between entries or the panel has the focus.
  let preview: Preview | undefined;
  const send = () => {
    if (!preview) return;
    const settings = vscode.workspace.getConfiguration("algls.player");
    const message: ShowMessage = {
      preview,
      view: settings.get("view", "3D"),
      autoplay: settings.get("autoplay", true),
    };
    void panel.webview.postMessage(message);
  };
  const following = followCursor(server, previewRequest, (answer) => {
    preview = answer ?? preview;
    send();
  });
  // The page sends a message when it loads. It reloads each time the panel becomes visible.
  const listening = panel.webview.onDidReceiveMessage(send);
  panel.onDidDispose(() => {
    following.dispose();
    listening.dispose();
    openPanel = undefined;
  });
  panel.webview.html = page(panel.webview, assets);
}
