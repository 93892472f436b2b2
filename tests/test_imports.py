"""The import contracts keep packages in layers. This keeps single files out of circles."""

import ast

import networkx

from tests.support import ROOT


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def test_no_files_import_each_other_in_a_circle():
    paths = {module_name(path): path for path in (ROOT / "gdlint").rglob("*.py")}
    graph = networkx.DiGraph()
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module in paths:
                modules = (f"{node.module}.{alias.name}" for alias in node.names)
                graph.add_edges_from((name, one if one in paths else node.module) for one in modules)
    assert len(graph) > 100
    assert [group for group in networkx.strongly_connected_components(graph) if len(group) > 1] == []
