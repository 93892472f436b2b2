// The manifest keeps all of this from running in an untrusted workspace.

import * as vscode from "vscode";
import { offerToQuietJson } from "./lenient";
import { PANEL_TYPE, Previews } from "./preview";
import { Server } from "./server";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("gdlint", { log: true });
  const server = new Server(output);
  const previews = new Previews(server, context.extensionUri);
  running = server;
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("gdlint.restart", () => server.restart()),
    vscode.commands.registerCommand("gdlint.showOutput", () => output.show()),
    vscode.commands.registerCommand("gdlint.showGraph", (file?: vscode.Uri) => previews.show(file)),
    vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, previews),
    offerToQuietJson(server, context.workspaceState),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("gdlint")) void server.restart();
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
