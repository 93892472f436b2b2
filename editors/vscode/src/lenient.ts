// Offers to turn off VS Code's own JSON checker, where it complains of syntax that the project allows.

import { posix } from "node:path";
import * as vscode from "vscode";
import type { Server } from "./server";

const { l10n } = vscode;
const WAS_OFFERED = "gdlint.offeredToQuietJson";
/** The JSON checker's codes from here on are of syntax, save these of a repeated key and of schemas. */
const FIRST_SYNTAX_CODE = 0x101;
const DUPLICATE_KEY_CODE = 0x208;
const FIRST_SCHEMA_CODE = 0x300;

export function offerToQuietJson(server: Server, memory: vscode.Memento): vscode.Disposable {
  async function consider(): Promise<void> {
    const file = vscode.window.activeTextEditor?.document.uri;
    if (!file || memory.get(WAS_OFFERED) || !vscode.workspace.getWorkspaceFolder(file)) return;
    const complaints = vscode.languages.getDiagnostics(file).filter(isSyntaxComplaint);
    // Unsaved text may be newer than the complaints, which would then be about a slip that is mended.
    if (!complaints.length || vscode.window.activeTextEditor?.document.isDirty) return;
    if (!(await server.acceptsSyntax(file)) || memory.get(WAS_OFFERED)) return;
    void memory.update(WAS_OFFERED, true);
    await offer(file);
  }
  return vscode.Disposable.from(
    vscode.languages.onDidChangeDiagnostics(consider),
    vscode.window.onDidChangeActiveTextEditor(consider),
    server.onDidChange(consider),
  );
}

/** The complaint about a comment names no source. */
function isSyntaxComplaint({ source = "json", code }: vscode.Diagnostic): boolean {
  if ((source !== "json" && source !== "jsonc") || typeof code !== "number") return false;
  return code >= FIRST_SYNTAX_CODE && code < FIRST_SCHEMA_CODE && code !== DUPLICATE_KEY_CODE;
}

async function offer(file: vscode.Uri): Promise<void> {
  const yes = l10n.t("Turn it off here");
  const answer = await vscode.window.showInformationMessage(
    l10n.t(
      "VS Code's own JSON checker complains about syntax in {0} that this game allows. Turn it off for all JSON in this workspace? gdlint still reports syntax errors in design files.",
      // A notice would make a link of `[text](target)`.
      posix.basename(file.path).replaceAll("](", "] ("),
    ),
    yes,
    l10n.t("Keep it"),
  );
  if (answer !== yes) return;
  await vscode.workspace
    .getConfiguration("json")
    .update("validate.enable", false, vscode.ConfigurationTarget.Workspace);
}
