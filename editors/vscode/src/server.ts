// The life of the language server's process.

import { dirname } from "node:path";
import * as vscode from "vscode";
import {
  CloseAction,
  ErrorAction,
  LanguageClient,
  type Location,
  type Middleware,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";
import { locateServer, thisMachine } from "./locate";
import type { Drawing, Focus, Match } from "./messages";
import { explainMissingServer, explainStoppedServer } from "./notices";

// Any file may be data: the settings can name any suffix, and tables can be read from code.
const DOCUMENTS = [
  { scheme: "file" },
  ...["json", "jsonc", "yaml"].map((language) => ({ scheme: "untitled", language })),
];
const WORKBOOK = /\.(xlsx|xlsm|xls|ods)$/i;
const RESTARTS_AFTER_CRASHES = 3;

export type Graph = (Drawing & { locations: Location[] }) | { message: string };

/** A workbook that is forced open as text is garbage, so the server must go on reading it from the disk. */
const WITHOUT_WORKBOOKS: Middleware = {
  didOpen: async (document, next) => (WORKBOOK.test(document.fileName) ? undefined : next(document)),
  didChange: async (change, next) => (WORKBOOK.test(change.document.fileName) ? undefined : next(change)),
  didClose: async (document, next) => (WORKBOOK.test(document.fileName) ? undefined : next(document)),
};

/** The library's own notices are in English and repeat ours, so they only go to the output. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export class Server {
  private readonly changed = new vscode.EventEmitter<void>();
  /** A graph may now be different: the server has linted, started or stopped. */
  readonly onDidChange = this.changed.event;
  private client: LanguageClient | undefined;
  private turn = Promise.resolve();

  constructor(private readonly output: vscode.LogOutputChannel) {}

  /** Restarts take turns, so that two quick ones leave one process. */
  restart(): Promise<void> {
    this.turn = this.turn.then(() => this.stop()).then(() => this.start());
    return this.turn;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    const child = client?.serverProcess;
    await client?.dispose().catch(() => child?.kill());
  }

  async graph(file: vscode.Uri, focus: Focus | null): Promise<Graph> {
    if (this.client?.state === State.Starting) return { message: vscode.l10n.t("gdlint-server is starting…") };
    if (this.client?.state !== State.Running) return { message: vscode.l10n.t("gdlint-server is not running.") };
    const graph = await this.ask<Graph>("gdlint/graph", file, { focus });
    return graph ?? { message: vscode.l10n.t("The graph could not be drawn. The gdlint output says why.") };
  }

  async search(file: vscode.Uri, focus: Focus | null, text: string): Promise<Match[]> {
    return (await this.ask<Match[]>("gdlint/searchGraph", file, { focus, text })) ?? [];
  }

  /** Returns whether this is a design file whose syntax is right for its project. */
  async acceptsSyntax(file: vscode.Uri): Promise<boolean> {
    return (await this.ask<boolean>("gdlint/acceptsSyntax", file)) ?? false;
  }

  private async ask<Answer>(method: string, file: vscode.Uri, params = {}): Promise<Answer | undefined> {
    if (this.client?.state !== State.Running) return undefined;
    const uri = this.client.code2ProtocolConverter.asUri(file);
    try {
      return await this.client.sendRequest<Answer>(method, { uri, ...params });
    } catch (error) {
      this.output.error(String(error));
      return undefined;
    }
  }

  private start(): void {
    const settings = vscode.workspace.getConfiguration("gdlint");
    const setting = String(settings.get("serverPath") ?? "");
    const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
    const command = locateServer(setting, folders, thisMachine());
    if (!command) {
      this.changed.fire();
      void explainMissingServer(setting, this.output);
      return;
    }
    this.output.info(vscode.l10n.t("Starting {0}", command));
    // Not in the workspace, where Windows would look first for any program that the server starts.
    const program = { command, args: ["--stdio"], options: { cwd: dirname(command) } };
    let crashes = 0;
    const client: LanguageClient = new QuietClient("gdlint", "gdlint", program, {
      documentSelector: DOCUMENTS,
      middleware: WITHOUT_WORKBOOKS,
      initializationOptions: { language: settings.get("language"), preview: true },
      outputChannel: this.output,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => {
          const again = this.client === client && client.isRunning() && ++crashes <= RESTARTS_AFTER_CRASHES;
          if (!again) this.giveUp(client);
          return { action: again ? CloseAction.Restart : CloseAction.DoNotRestart, handled: true };
        },
      },
    });
    this.client = client;
    client.onNotification("gdlint/linted", () => this.changed.fire());
    client.onDidChangeState(() => this.changed.fire());
    // Not awaited: a server that hangs here must not hold up the restart that replaces it.
    client.start().catch(() => this.giveUp(client));
  }

  /** Says so once, and not of a server that we stopped ourselves. */
  private giveUp(client: LanguageClient): void {
    if (this.client !== client) return;
    this.client = undefined;
    void explainStoppedServer();
  }
}
