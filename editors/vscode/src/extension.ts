// The manifest keeps all of this from running in an untrusted workspace.

import * as vscode from "vscode";
import { showGraph } from "./preview";
import { Server } from "./server";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("gdlint", { log: true });
  const server = new Server(output);
  running = server;
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("gdlint.restart", () => server.restart()),
    vscode.commands.registerCommand("gdlint.showOutput", () => output.show()),
    vscode.commands.registerCommand("gdlint.showGraph", (file?: vscode.Uri) =>
      showGraph(file, server, context.extensionUri),
    ),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("gdlint")) void server.restart();
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
