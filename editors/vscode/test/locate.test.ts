import assert from "node:assert/strict";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { locateServer, type Machine, thisMachine } from "../src/locate";

function linux(programs: string[], searchPath = "/usr/local/bin:/usr/bin"): Machine {
  return { windows: false, home: "/home/me", searchPath, isProgram: (file) => programs.includes(file) };
}

function windows(programs: string[], searchPath = "C:\\Windows;C:\\Tools"): Machine {
  return { ...linux(programs, searchPath), windows: true, home: "C:\\Users\\策划" };
}

/** Each is found once all before it are gone. */
function assertOrder(machine: typeof linux, folders: string[], programs: string[]): void {
  for (let gone = 0; gone <= programs.length; gone++) {
    assert.equal(locateServer("", folders, machine(programs.slice(gone))), programs[gone]);
  }
}

test("virtual environments come first, then PATH, then where pipx installs", () => {
  assertOrder(linux, ["/game", "/tools"], [
    "/game/.venv/bin/gdlint-server",
    "/game/venv/bin/gdlint-server",
    "/tools/.venv/bin/gdlint-server",
    "/usr/local/bin/gdlint-server",
    "/usr/bin/gdlint-server",
    "/home/me/.local/bin/gdlint-server",
  ]);
});

test("on Windows the order is the same", () => {
  assertOrder(windows, ["d:\\游戏", "\\\\studio\\share"], [
    "d:\\游戏\\.venv\\Scripts\\gdlint-server.exe",
    "\\\\studio\\share\\venv\\Scripts\\gdlint-server.exe",
    "C:\\Tools\\gdlint-server.exe",
    "C:\\Users\\策划\\.local\\bin\\gdlint-server.exe",
  ]);
});

test("an entry of PATH may be quoted", () => {
  const program = "C:\\My Tools\\gdlint-server.exe";
  assert.equal(locateServer("", [], windows([program], 'C:\\Windows;"C:\\My Tools\\"')), program);
});

for (const [machine, setting, program] of [
  [linux, "/opt/lint", "/opt/lint"],
  [linux, " ~/my tools/lint ", "/home/me/my tools/lint"],
  [linux, "tools/lint", "/game/tools/lint"],
  [linux, "./lint", "/game/lint"],
  [linux, "${workspaceFolder}/tools/lint", "/game/tools/lint"],
  [linux, "lint", "/usr/bin/lint"],
  [windows, '"E:\\My Tools\\lint.EXE"', "E:\\My Tools\\lint.EXE"],
  [windows, "E:/tools/lint", "E:/tools/lint.exe"],
  [windows, "~\\lint", "C:\\Users\\策划\\lint.exe"],
  [windows, "${workspaceFolder}/tools/lint", "d:\\game\\tools\\lint.exe"],
  [windows, "lint", "C:\\Tools\\lint.exe"],
] as const) {
  test(`on ${machine.name} the setting ${setting} means ${program}, and nothing else will do`, () => {
    const folders = [machine === linux ? "/game" : "d:\\game"];
    const usual = ["/game/.venv/bin/gdlint-server", "d:\\game\\.venv\\Scripts\\gdlint-server.exe"];
    assert.equal(locateServer(setting, folders, machine([...usual, program])), program);
    assert.equal(locateServer(setting, folders, machine(usual)), undefined);
  });
}

test("nothing is looked for in the working folder", () => {
  for (const machine of [linux([], ":.:bin:../bin:"), windows([], ';.;bin;C:bin;\\bin;""')]) {
    const everywhere = { ...machine, home: "", isProgram: () => true };
    for (const setting of ["", "gdlint-server", "./gdlint-server", "~/gdlint-server"]) {
      assert.equal(locateServer(setting, [], everywhere), undefined);
    }
  }
});

test("a bare name is not looked for in the workspace", () => {
  assert.equal(locateServer("lint", ["/game"], linux(["/game/lint"])), undefined);
});

test("on the real disk, a program is a file that may be run", (context) => {
  const folder = fs.mkdtempSync(join(tmpdir(), "gdlint-"));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  fs.writeFileSync(join(folder, "program"), "", { mode: 0o755 });
  fs.writeFileSync(join(folder, "text"), "", { mode: 0o644 });
  const machine = thisMachine();
  const answers = ["program", "text", "absent", "."].map((name) => machine.isProgram(join(folder, name)));
  assert.deepEqual(answers, [true, machine.windows, false, false]);
});
