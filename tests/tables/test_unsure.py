from tests.support import brief, lint

BOAT = '[tables.boat]\nfiles = "design.json"\nid = "id"\nrefs.tows = "boat"\n'


def test_an_unsure_value_is_told_once_with_its_count_and_any_other_is_an_error():
    boats = [{"id": "raft", "tows": ["X", "yawl", "Y"]}, {"id": "yawl", "tows": "X"}]
    unsure, unknown = lint(boats, BOAT + 'unsure = ["Z", "X"]')
    assert brief([unsure, unknown]) == ["unsure-reference /0/tows/0", "unknown-reference /0/tows/2"]
    assert str(unsure.message) == 'there is no boat "X", which is used 2 times'
    assert unsure.related[0][0].path == ("tables", "boat", "unsure", 1)


def test_an_unsure_value_is_no_pattern_but_is_as_loose_as_its_table():
    boats = [{"id": "raft", "tows": ["x", "X", "*", "ketch"]}]
    found = lint(boats, BOAT + 'loose = "case"\nunsure = ["X", "*"]')
    assert [one.rule for one in found] == ["unsure-reference", "unsure-reference", "unknown-reference"]


def test_an_id_that_repeats_may_be_unsure():
    boats = [{"id": name, "tows": 7} for name in ("raft", "raft", "raft", 7, 7)]
    unsure, duplicate = lint(boats, BOAT + 'unsure = "raft"')
    assert brief([unsure, duplicate]) == ["unsure-reference /1/id", "duplicate-id /4/id"]
    assert str(unsure.message) == 'boat "raft" is defined 3 times'


def test_nothing_is_said_of_a_value_that_is_defined_or_external():
    boats = [{"id": "raft", "tows": ["raft", "X"]}]
    assert lint(boats, BOAT + 'unsure = ["raft", "X"]\nexternal = "X"') == []


def test_other_namespaces_are_those_of_which_the_table_has_no_id():
    boats = [{"id": "sea:raft", "tows": ["sea:yawl", "lake:yawl", "yawl"]}]
    assert brief(lint(boats, BOAT + 'external = "<other>"')) == ["unknown-reference /0/tows/0"]
    assert len(lint(boats, BOAT + 'external = "<other>"\nnamespace = "sea"')) == 2
