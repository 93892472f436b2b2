// The preview's empty page. It loads our script and style sheet, and may load nothing else.

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

export function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const nonce = randomUUID();
  const asset = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name));
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="${vscode.env.language}">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy}">
  <link rel="stylesheet" href="${asset("preview.css")}">
</head>
<body>
  <header>
    <button id="fit">${vscode.l10n.t("Fit")}</button>
    <button id="zoom-out" title="${vscode.l10n.t("Zoom out")}">−</button>
    <button id="zoom-in" title="${vscode.l10n.t("Zoom in")}">+</button>
    <span id="message" role="status"></span>
  </header>
  <main id="picture"></main>
  <script nonce="${nonce}" src="${asset("preview.js")}"></script>
</body>
</html>`;
}
