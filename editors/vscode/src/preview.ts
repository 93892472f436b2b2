// "gdlint: Show graph": a panel beside a file, which follows its edits.

import { posix } from "node:path";
import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import type { FromPage, ToPage } from "./messages";
import { page } from "./page";
import type { Server } from "./server";

const panels = new Map<string, vscode.WebviewPanel>();

export function showGraph(chosen: vscode.Uri | undefined, server: Server, extension: vscode.Uri): void {
  const editor = vscode.window.activeTextEditor;
  const file = chosen ?? editor?.document.uri;
  if (file?.scheme !== "file") {
    void vscode.window.showInformationMessage(vscode.l10n.t("Open a saved design file to see its graph."));
    return;
  }
  const key = file.toString();
  const shown = panels.get(key);
  if (shown) {
    shown.reveal(undefined, true);
    return;
  }
  const assets = vscode.Uri.joinPath(extension, "dist");
  const panel = vscode.window.createWebviewPanel(
    "gdlint.graph",
    vscode.l10n.t("Graph of {0}", posix.basename(file.path)),
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { enableScripts: true, localResourceRoots: [assets], retainContextWhenHidden: true },
  );
  panels.set(key, panel);
  const preview = new Preview(panel, file, editor?.viewColumn ?? vscode.ViewColumn.One, server);
  const following = server.onDidChange(() => preview.refresh());
  panel.onDidChangeViewState(() => preview.refresh());
  panel.onDidDispose(() => {
    panels.delete(key);
    following.dispose();
    preview.closed = true;
  });
  panel.webview.onDidReceiveMessage((message: FromPage) =>
    message === "ready" ? preview.refresh() : preview.goTo(message.node),
  );
  panel.webview.html = page(panel.webview, assets);
}

class Preview {
  closed = false;
  private locations: Location[] = [];
  private asking = false;
  private outdated = false;

  constructor(
    private readonly panel: vscode.WebviewPanel,
    private readonly file: vscode.Uri,
    private readonly column: vscode.ViewColumn,
    private readonly server: Server,
  ) {}

  /** One request at a time, however fast the edits come, and none for a hidden panel. */
  async refresh(): Promise<void> {
    this.outdated = true;
    if (this.asking) return;
    this.asking = true;
    while (this.outdated && !this.closed && this.panel.visible) {
      this.outdated = false;
      const graph = await this.server.graph(this.file);
      if ("svg" in graph) this.locations = graph.locations;
      const update: ToPage = "svg" in graph ? { svg: graph.svg } : graph;
      if (!this.closed) void this.panel.webview.postMessage(update);
    }
    this.asking = false;
  }

  async goTo(node: number): Promise<void> {
    const location = this.locations[node];
    if (!location) return;
    const uri = vscode.Uri.parse(location.uri);
    const { start, end } = location.range;
    const open = vscode.window.visibleTextEditors.find(({ document }) => document.uri.fsPath === uri.fsPath);
    await vscode.window.showTextDocument(uri, {
      viewColumn: open?.viewColumn ?? this.column,
      selection: new vscode.Range(start.line, start.character, end.line, end.character),
    });
  }
}
