// What the user is told when there is no server, with buttons that lead to the mend.

import * as vscode from "vscode";

const { l10n } = vscode;

export async function explainMissingServer(setting: string, output: vscode.LogOutputChannel): Promise<void> {
  const message = setting.trim()
    ? l10n.t("The setting gdlint.serverPath is {0}, but no program is there.", setting)
    : l10n.t(
        'gdlint-server was not found. gdlint is not on PyPI: install it with "pipx install FOLDER", where FOLDER is a clone of gdlint, or with "pipx install git+URL". If it is installed already, set its path.',
      );
  output.error(message);
  await offer(message, {
    [l10n.t("Try again")]: ["gdlint.restart"],
    [l10n.t("Set the path")]: ["workbench.action.openSettings", "gdlint.serverPath"],
  });
}

export async function explainStoppedServer(): Promise<void> {
  await offer(l10n.t("gdlint-server has stopped, so files are not being checked."), {
    [l10n.t("Try again")]: ["gdlint.restart"],
    [l10n.t("Show output")]: ["gdlint.showOutput"],
  });
}

async function offer(message: string, commands: Record<string, [string, ...string[]]>): Promise<void> {
  const button = await vscode.window.showErrorMessage(message, ...Object.keys(commands));
  const command = button && commands[button];
  if (command) await vscode.commands.executeCommand(...command);
}
