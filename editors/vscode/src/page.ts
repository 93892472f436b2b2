// The preview's empty page. It loads our script and style sheet, and may load nothing else.

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

const { l10n } = vscode;

export function page(webview: vscode.Webview, assets: vscode.Uri, file: vscode.Uri): string {
  const nonce = randomUUID();
  const asset = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name));
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  const search = l10n.t("Find a node");
  return `<!DOCTYPE html>
<html lang="${vscode.env.language}">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy}">
  <link rel="stylesheet" href="${asset("preview.css")}">
</head>
<body data-file="${encodeURIComponent(file.toString())}">
  <header>
    <input id="search" role="combobox" aria-controls="matches" placeholder="${search}" aria-label="${search}">
    <button id="fit">${l10n.t("Fit")}</button>
    <button id="zoom-out" title="${l10n.t("Zoom out")}">−</button>
    <button id="zoom-in" title="${l10n.t("Zoom in")}">+</button>
    <button id="next-fault" hidden>${l10n.t("Next fault")}</button>
    <button id="hidden-nodes" hidden>${l10n.t("Not shown")} (<span id="hidden-count"></span>)</button>
    <button id="unfocus" hidden>${l10n.t("Back to the overview")}</button>
    <ul id="matches" role="listbox" hidden
      data-empty="${l10n.t("Nothing matches.")}" data-hidden="${l10n.t("Not shown")}"></ul>
  </header>
  <p id="message" role="status"></p>
  <main id="picture" tabindex="0" data-focus-hint="${l10n.t("Show what is near this node")}"></main>
  <script nonce="${nonce}" src="${asset("preview.js")}"></script>
</body>
</html>`;
}
