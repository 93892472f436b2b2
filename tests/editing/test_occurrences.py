import pytest

from gdlint.documents.paths import Place
from gdlint.editing.occurrences import any_name, definitions, definitions_of, references_to, uses
from gdlint.editing.tokens import tokens_at
from tests.editing.samples import project_at
from tests.support import ROOT, unit


def occurrences_at(*cursor):
    return [token.occurrence for token in tokens_at(*cursor)]


@pytest.mark.parametrize(
    ("name", "place", "meant"),
    [
        ("ui.json", '"to": "sh|op"', "shop"),
        ("ui.json", '"to": "shop"|', "shop"),
        ("ui.json", '"t|o": "shop"', None),
        ("ui.json", '"act|ion"', None),
        ("rules.json", "\\u91|d1币", "金币"),
        ("rules.json", "and h|p", "hp"),
        ("rules.json", "< maxH|p", "maxHp"),
        ("rules.json", "a|nd hp", None),
        ("boats.json", '"sl|oop": ', "sloop"),
        ("boats.json", '"10|02"', 1002),
        ("boats.json", '"1002": |5', None),
        ("buildings.json", "10|01:5", 1001),
        ("buildings.json", "1002:|3", 1002),
        ("buildings.json", '[{"building": "do|ck"', ("dock", 2)),
        ("buildings.json", '"level": |2}]', ("dock", 2)),
        ("buildings.json", '"le|vel": 2}]', None),
        ("quests/second.json", '"fi|rst"', "first"),
        ("quests/first.json", "|{", "first"),
    ],
)
def test_the_id_at_a_place(name, place, meant):
    assert [found.symbol.name for found in occurrences_at(*project_at(name, place))] == [meant] * bool(meant)


def test_every_name_in_the_example_game_is_found_from_its_own_text():
    folder = ROOT / "config"
    paths = [path for path in folder.rglob("*.json") if "broken" not in path.parts]
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    game = unit(files, (folder / "gdlint.toml").read_text(encoding="utf-8"))
    every = []
    for design in game.designs:
        for space in design.model.symbols.namespaces:
            every += definitions(design, space, any_name)
        for references in design.model.references_in():
            every += uses(design, references, any_name)
    assert len(every) > 200
    for found in every:
        at = game.files[found.place.file].document.locate(found.place.path)
        assert found.symbol in [other.symbol for other in occurrences_at(game, at.file, at.offsets.start)]


def test_joined_files_are_one_design():
    files = {
        "a.json": '{"screens": [{"id": "home", "level": 0}], "edges": [{"from": "home", "to": "bag"}]}',
        "b.json": '{"screens": [{"id": "bag", "level": 1}], "edges": [{"from": "bag", "to": "home"}]}',
    }
    [here] = occurrences_at(*project_at("b.json", '"to": "h|ome"', files, '[joined]\nui-graph = "*.json"'))
    assert [found.place for found in definitions_of(here.design, here.symbol)] == [
        Place("/game/a.json", ("screens", 0, "id"))
    ]
    assert [found.place for found in references_to(here.design, here.symbol)] == [
        Place("/game/a.json", ("edges", 0, "from")),
        Place("/game/b.json", ("edges", 0, "to")),
    ]
