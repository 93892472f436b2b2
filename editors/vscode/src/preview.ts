// "gdlint: Show graph": a panel beside a file, which follows its edits and comes back after a reload.

import { posix } from "node:path";
import * as vscode from "vscode";
import { type Focus, type FromPage, isSame, type ToPage } from "./messages";
import { page } from "./page";
import type { Graph, Server } from "./server";

export const PANEL_TYPE = "gdlint.graph";

export class Previews implements vscode.WebviewPanelSerializer {
  private readonly panels = new Map<string, vscode.WebviewPanel>();
  private readonly assets: vscode.Uri;

  constructor(
    private readonly server: Server,
    extension: vscode.Uri,
  ) {
    this.assets = vscode.Uri.joinPath(extension, "dist");
  }

  show(chosen: vscode.Uri | undefined): void {
    // A workbook has a tab, but no text editor.
    const tab = vscode.window.tabGroups.activeTabGroup.activeTab?.input as { uri?: vscode.Uri } | undefined;
    const file = chosen ?? tab?.uri ?? vscode.window.activeTextEditor?.document.uri;
    if (file?.scheme !== "file") {
      void vscode.window.showInformationMessage(vscode.l10n.t("Open a saved design file to see its graph."));
      return;
    }
    const shown = this.panels.get(file.toString());
    if (shown) {
      shown.reveal(undefined, true);
      return;
    }
    const panel = vscode.window.createWebviewPanel(
      PANEL_TYPE,
      vscode.l10n.t("Graph of {0}", posix.basename(file.path)),
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { retainContextWhenHidden: true },
    );
    this.fill(panel, file);
  }

  async deserializeWebviewPanel(panel: vscode.WebviewPanel, state?: { file?: string }): Promise<void> {
    const file = state?.file && vscode.Uri.parse(state.file);
    if (file && !this.panels.has(file.toString())) this.fill(panel, file);
    else panel.dispose();
  }

  private fill(panel: vscode.WebviewPanel, file: vscode.Uri): void {
    const preview = new Preview(panel, file, this.server);
    this.panels.set(file.toString(), panel);
    panel.onDidDispose(() => {
      this.panels.delete(file.toString());
      preview.dispose();
    });
    panel.webview.options = { enableScripts: true, localResourceRoots: [this.assets] };
    panel.webview.html = page(panel.webview, this.assets, file);
  }
}

class Preview {
  private readonly listeners: vscode.Disposable[];
  private isClosed = false;
  /** It is undefined until the page says what it wants. */
  private focus: Focus | null | undefined;
  private graph: Graph | undefined;
  private isOutdated = false;
  private wasEdited = false;
  private turn = Promise.resolve();

  constructor(
    private readonly panel: vscode.WebviewPanel,
    private readonly file: vscode.Uri,
    private readonly server: Server,
  ) {
    this.listeners = [
      server.onDidChange(() => this.refresh()),
      panel.onDidChangeViewState(() => this.isOutdated && this.refresh()),
      panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.uri.scheme === "file") this.wasEdited = true;
      }),
    ];
  }

  dispose(): void {
    this.isClosed = true;
    for (const listener of this.listeners) listener.dispose();
  }

  private async receive(message: FromPage): Promise<void> {
    switch (message.type) {
      case "draw":
        this.focus = message.focus;
        return this.refresh();
      case "search": {
        const matches = await this.server.search(this.file, this.focus ?? null, message.text);
        return this.send({ type: "matches", text: message.text, matches });
      }
      case "goTo":
        return this.goTo(message.index, message.focus);
    }
  }

  /** Makes one request at a time, however fast the edits come, and none for a hidden panel. */
  private refresh(): Promise<void> {
    this.isOutdated = true;
    this.turn = this.turn.then(() => this.draw());
    return this.turn;
  }

  private async draw(): Promise<void> {
    const focus = this.focus;
    if (!this.isOutdated || this.isClosed || !this.panel.visible || focus === undefined) return;
    this.isOutdated = this.wasEdited = false;
    const graph = await this.server.graph(this.file, focus);
    if (focus !== this.focus) return;
    this.graph = graph;
    if ("message" in graph) {
      this.send({ type: "failure", message: graph.message });
    } else {
      const { locations: _, ...drawing } = graph;
      this.focus = drawing.focus;
      this.send({ type: "drawing", drawing });
    }
  }

  private send(message: ToPage): void {
    if (!this.isClosed) void this.panel.webview.postMessage(message);
  }

  /** Locations hold only for the text that they came from, so after an edit the node is looked up anew. */
  private async goTo(index: number, focus: Focus): Promise<void> {
    await (this.wasEdited ? this.refresh() : this.turn);
    if (!this.graph || "message" in this.graph) return;
    const { nodes, locations } = this.graph;
    const isStillThere = isSame(nodes[index]?.focus, focus);
    const location = locations[isStillThere ? index : nodes.findIndex((node) => isSame(node.focus, focus))];
    if (!location) return;
    const uri = vscode.Uri.parse(location.uri);
    const { start, end } = location.range;
    await vscode.window.showTextDocument(uri, {
      viewColumn: this.columnFor(uri),
      selection: new vscode.Range(start.line, start.character, end.line, end.character),
    });
  }

  /** Returns where the file shows already, or else a column in which it will not cover the panel. */
  private columnFor(uri: vscode.Uri): vscode.ViewColumn {
    const open = vscode.window.visibleTextEditors.find(({ document }) => document.uri.fsPath === uri.fsPath);
    const other = vscode.window.tabGroups.all.find((group) => group.viewColumn !== this.panel.viewColumn);
    return open?.viewColumn ?? other?.viewColumn ?? vscode.ViewColumn.Beside;
  }
}
