"""Headless Neovim, set up with the very lines that docs/editors.md gives."""

import json
import os
import re
import subprocess

from e2e.workbench import PATIENCE
from tests.support import ROOT, write

EDGE = '{"note": "卖鱼🐟", "from": "harbour", "to": "markt"}'
DESIGN = (
    '{"screens": [{"id": "harbour", "level": 0}, {"id": "market", "level": 1}], "edges": [\n'
    + EDGE
    + "\n]}\n"
)

SCRIPT = """
local function wait_for(count)
  assert(vim.wait(PATIENCE, function() return #vim.diagnostic.get(0) == count end), "never had " .. count)
end

vim.cmd.edit("ui.json")
wait_for(1)
local found = vim.diagnostic.get(0)[1]
local marked = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col + 1 })
vim.ui.select = function(actions, _, choose) choose(actions[1]) end
vim.lsp.buf.code_action()
wait_for(0)

io.stdout:write(vim.json.encode({
  rule = found.code,
  marked = marked,
  mended = vim.api.nvim_get_current_line(),
}))
"""


def test_neovim_marks_the_token_and_applies_the_quick_fix(nvim, gdlint_server, tmp_path):
    setup = re.search(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text("utf-8"), re.DOTALL)[1]
    script = f"local PATIENCE = {PATIENCE * 1000}\n{setup}{SCRIPT}"
    write(tmp_path, {"game/gdlint.toml": "", "game/ui.json": DESIGN, "script.lua": script})
    done = subprocess.run(
        [nvim, "--clean", "--headless", "-l", tmp_path / "script.lua"],
        cwd=tmp_path / "game",
        env={"HOME": str(tmp_path), "PATH": f"{gdlint_server.parent}:{os.defpath}"},
        capture_output=True,
        encoding="utf-8",
        timeout=3 * PATIENCE,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "rule": "unknown-reference",
        "marked": ['"markt"'],
        "mended": EDGE.replace("markt", "market"),
    }
