import pytest

from gdlint.settings.errors import SettingsError
from tests.support import lint

ROW = {
    "a": 0.1,
    "b": 0.2,
    "n": 6,
    "zero": 0,
    "name": "axe",
    "on": True,
    "list": [1, 2],
    "stats": {"hp": 5},
    "nil": None,
}


def messages(assertion):
    settings = f"[tables.row]\nfiles = 'design.json'\nassert = ['{assertion}']"
    return [str(found.message) for found in lint([ROW], settings)]


@pytest.mark.parametrize(
    "assertion",
    [
        "a + b == 0.3",
        "0 < n <= 6 and not n % 4 == 0",
        "n / 4 == 1.5 && n // 4 == 1 && 2 ** n == 64",
        'name != "" or n < 0',
        "on == true",
        "len(list) == 2 and sum(list) == 3 and max(list) == list[-1] and min(n, 2) == abs(-2)",
        "stats.hp > 0",
        "nil > 0",
        "list[5] > 0",
        "zero == 0 or n / zero > 1",
    ],
)
def test_it_holds_or_is_passed_over(assertion):
    assert messages(assertion) == []


@pytest.mark.parametrize(
    ("assertion", "message"),
    [
        ("n < stats.hp", '"n < stats.hp" does not hold: n is 6, stats.hp is 5'),
        ("n / zero > 1", "as it divides by zero"),
        ("name > 3", 'as "axe" cannot be compared with 3'),
        ("on + 1 > 0", "as true is not a number"),
        ("n ** 99999999 > 0", "is too large"),
        ("typo > 0", '"typo" matches nothing in table "row"'),
    ],
)
def test_a_row_gets_a_finding_and_no_crash(assertion, message):
    [found] = messages(assertion)
    assert message in found


@pytest.mark.parametrize("assertion", ["n = 1", "n +", "n", "1 < 2", '__import__("os") > n', "len() > n"])
def test_a_bad_assertion_is_a_settings_error(assertion):
    with pytest.raises(SettingsError, match="no valid expression"):
        messages(assertion)
