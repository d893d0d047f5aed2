// Runs the language server and keeps its settings current.
import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  type RequestType,
  State,
  type TextDocumentPositionParams,
} from "vscode-languageclient/node";
import { locateServer } from "./locate";

function serverSettings(): object {
  const settings = vscode.workspace.getConfiguration("algls");
  const sections = ["metric", "hints", "colours", "conversions"];
  return { preview: "svg", ...Object.fromEntries(sections.map((key) => [key, settings.get(key)])) };
}

async function reportFailure(failure: unknown): Promise<void> {
  const message = failure instanceof Error ? failure.message : String(failure);
  if (await vscode.window.showErrorMessage(`algls cannot start. ${message}`, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "algls.server.path");
  }
}

export class Server {
  private current: LanguageClient | undefined;
  private restarting: Promise<void> = Promise.resolve();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly output = vscode.window.createOutputChannel("algls", { log: true });

  /** Fires when earlier answers may be out of date: the server started or stopped, or a setting changed. */
  readonly onDidChange = this.changed.event;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.changed,
      this.output,
      vscode.workspace.onDidChangeConfiguration((event) => this.configure(event)),
    );
  }

  /** The client, while the server runs. */
  get client(): LanguageClient | undefined {
    return this.current?.state === State.Running ? this.current : undefined;
  }

  /** Asks about the cursor's position; undefined if the server is not running or fails to answer. */
  async askAtCursor<Answer>(
    request: RequestType<TextDocumentPositionParams, Answer, void>,
    editor: vscode.TextEditor,
  ): Promise<Answer | undefined> {
    const client = this.client;
    if (!client) return undefined;
    const params = client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
    try {
      return await client.sendRequest(request, params);
    } catch (failure) {
      this.output.warn(`${request.method}: ${failure}`);
      return undefined;
    }
  }

  /** Restarts queue up, so that two quick changes of a setting never leave two servers. */
  restart(): Promise<void> {
    this.restarting = this.restarting
      .then(() => this.stop())
      .then(() => this.start())
      .catch((failure) => void reportFailure(failure));
    return this.restarting;
  }

  async stop(): Promise<void> {
    const client = this.current;
    this.current = undefined;
    await client?.dispose().catch((failure) => this.output.warn(`Stopping the server: ${failure}`));
  }

  private async start(): Promise<void> {
    const configured = vscode.workspace.getConfiguration("algls").get("server.path", "").trim();
    const command = locateServer(configured, this.context.extensionPath);
    this.output.info(`Starting ${command}`);
    this.current = new LanguageClient(
      "algls",
      "algls",
      { command, args: ["lsp"] },
      { documentSelector: [{ language: "alg" }], initializationOptions: serverSettings, outputChannel: this.output },
    );
    this.current.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) this.changed.fire();
    });
    await this.current.start();
    this.changed.fire();
  }

  private async configure(event: vscode.ConfigurationChangeEvent): Promise<void> {
    if (event.affectsConfiguration("algls.server")) {
      await this.restart();
    } else if (event.affectsConfiguration("algls")) {
      // A server that is still starting has read the old settings, and cannot be told yet.
      await this.restarting;
      const settings = { algls: serverSettings() };
      await this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings });
      this.changed.fire();
    }
  }
}
