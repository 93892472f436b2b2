from gdlint.documents.formats import open_document


def test_a_long_sheet_is_read_in_parts_that_agree_with_its_cells():
    cells = ["1.50", "2.0", "0.125", "7", "9007199254740993"]
    lines = [f"{n},{cells[n % 4]},{cells[n % 5]}" for n in range(4500)] + ["4500,,#REF!"]
    document = open_document("/game/a.csv", "\n".join(["id,a,b", *lines]).encode())
    document.parse()
    values = [1.5, 2, 0.125, 7, 9007199254740993]
    expected = [{"id": n, "a": values[n % 4], "b": values[n % 5]} for n in range(4500)]
    assert repr(document.value) == repr([*expected, {"id": 4500}])
    assert [document.locate(flaw.path).start for flaw in document.wrong_values] == [(4502, 7)]
