// Where gdlint-server is. The answer is always an absolute path, because Windows looks for a bare
// command in the working folder first.

import * as fs from "node:fs";
import * as os from "node:os";
import { posix, win32 } from "node:path";

const SERVER = "gdlint-server";
const VIRTUAL_ENVIRONMENTS = [".venv", "venv"];

export interface Machine {
  windows: boolean;
  home: string;
  searchPath: string;
  isProgram(file: string): boolean;
}

export function thisMachine(): Machine {
  return {
    windows: process.platform === "win32",
    home: os.homedir(),
    searchPath: process.env.PATH ?? "",
    isProgram(file) {
      try {
        fs.accessSync(file, fs.constants.X_OK);
        return fs.statSync(file).isFile();
      } catch {
        return false;
      }
    },
  };
}

/** A setting that names nothing finds nothing: another server would hide the mistake. */
export function locateServer(setting: string, folders: string[], machine: Machine): string | undefined {
  const named = unquote(setting);
  const files = named ? namedFiles(named, folders, machine) : usualFiles(folders, machine);
  return files
    .filter((file) => isRooted(file, machine))
    .map((file) => (machine.windows && !/\.exe$/i.test(file) ? `${file}.exe` : file))
    .find((file) => machine.isProgram(file));
}

function usualFiles(folders: string[], machine: Machine): string[] {
  const { join } = pathsOf(machine);
  const programs = machine.windows ? "Scripts" : "bin";
  return [
    ...folders.flatMap((folder) => VIRTUAL_ENVIRONMENTS.map((name) => join(folder, name, programs, SERVER))),
    ...onSearchPath(SERVER, machine),
    // pipx and uv install here, which an editor that is already open may not have on its PATH.
    join(machine.home, ".local", "bin", SERVER),
  ];
}

function namedFiles(named: string, folders: string[], machine: Machine): string[] {
  const { basename, isAbsolute, join } = pathsOf(machine);
  if (isAbsolute(named)) return [named];
  if (basename(named) === named) return onSearchPath(named, machine);
  if (/^~[\\/]/.test(named)) return [join(machine.home, named.slice(2))];
  return folders.map((folder) => join(folder, named.replace(/^\$\{workspaceFolder\}/, ".")));
}

function onSearchPath(name: string, machine: Machine): string[] {
  const { delimiter, join } = pathsOf(machine);
  return machine.searchPath.split(delimiter).map((entry) => join(unquote(entry), name));
}

/** Whether the path means the same from every working folder. On Windows `\bin` does not. */
function isRooted(file: string, machine: Machine): boolean {
  return machine.windows ? /^([a-z]:[\\/]|[\\/]{2})/i.test(file) : posix.isAbsolute(file);
}

/** Explorer's "Copy as path" adds quotes, and some installers put them in PATH. */
function unquote(text: string): string {
  return text.trim().replace(/^"(.*)"$/, "$1");
}

function pathsOf(machine: Machine): typeof posix {
  return machine.windows ? win32 : posix;
}
