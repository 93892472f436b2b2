"""Soft-locks and profitable rounds, on 10,000 recipes over 3,000 goods."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import Command, Row, gdlint, side_by_side

RECIPES = 10_000
CYCLES = 5_000
_RAW_GOODS = 100
_ITEM = '[tables.item]\nfiles = "items.json"\nid = "id"\n'
_RECIPE = '[tables.recipe]\nfiles = "recipes.json"\nid = "id"\n'
_PLAYED = f"""{_ITEM}roots = ["raw*"]
{_RECIPE}refs."in.item" = {{ to = "item", as = "spends", count = "n" }}
refs."out.item" = {{ to = "item", as = "gives", count = "n" }}
"""
_PLAIN = f'{_ITEM}{_RECIPE}refs."in.item" = "item"\nrefs."out.item" = "item"\n'


def measure(scratch: Path) -> Iterator[Row]:
    import_solver, start_python = ([sys.executable, "-c", code] for code in ("import highspy", "pass"))
    solver, bare = side_by_side(Command(import_solver, scratch), Command(start_python, scratch), runs=3)
    allowance = solver.ms - bare.ms
    for work, has_loop in (("With no loop", False), ("With a loop", True)):
        folder = _write(scratch / work, *economy(RECIPES, has_loop))
        ours, plain = side_by_side(_check(folder, has_loop), _check_plainly(folder), runs=3)
        yield Row(f"{work}, less the solver's import", ours.ms - allowance, "plain `uses`", plain.ms, "<= 3")
    # With a loop, the search also proves the rest clean, so this covers both.
    large = _write(scratch / "large", *economy(10 * RECIPES, has_loop=True))
    tenfold, tenth = side_by_side(_check(large, True), _check(folder, True), runs=1)
    yield Row("With a loop, ten times the size", tenfold.ms, "a tenth", tenth.ms, "<= 13")
    for work, make in (("separate soft-locks", _soft_locks), ("separate loops", _loops)):
        small, large = (_write(scratch / f"{work}{count}", *make(count)) for count in (CYCLES // 10, CYCLES))
        ours, tenth = side_by_side(_check(large, True), _check(small, True), runs=1)
        yield Row(f"{CYCLES:,} {work}", ours.ms, "a tenth", tenth.ms, "<= 13")


def economy(count: int, has_loop: bool) -> tuple[list[str], list[dict]]:
    """Returns goods and recipes. Nearly all lie in one tangle, in which each recipe loses a little."""
    rng = random.Random(count)
    goods = [f"raw{n}" if n < _RAW_GOODS else f"good{n}" for n in range(count * 3 // 10)]
    worth = {good: rng.randint(10, 100) for good in goods}
    recipes = []
    for number in range(count):
        is_first_source = _RAW_GOODS <= number < len(goods)
        taken = rng.sample(range(number if is_first_source else len(goods)), rng.randint(1, 3))
        spends = {goods[index]: rng.randint(25, 40) for index in taken}
        made = [goods[number] if is_first_source else rng.choice(goods)]
        made += rng.sample(goods, int(rng.random() < 0.3))
        share = 0.9 * sum(worth[good] * n for good, n in spends.items()) / len(made)
        recipes.append(_recipe(number, spends, {good: int(share / worth[good]) for good in made}))
    if has_loop:
        first, second, third = rng.sample(goods, 3)
        for paid, got, gain in ((first, second, 0), (second, third, 0), (third, first, 1)):
            recipes.append(_recipe(len(recipes), {paid: worth[got]}, {got: worth[paid] + gain}))
    return goods, recipes


def _soft_locks(count: int) -> tuple[list[str], list[dict]]:
    recipes = [_recipe(n, {f"good{n}": 2}, {f"good{n ^ 1}": 1}) for n in range(2 * count)]
    return ["raw", *(f"good{n}" for n in range(2 * count))], recipes


def _loops(count: int) -> tuple[list[str], list[dict]]:
    recipes = [_recipe(n, {f"raw{n}": 1}, {f"raw{n ^ 1}": 2}) for n in range(2 * count)]
    return [f"raw{n}" for n in range(2 * count)], recipes


def _recipe(number: int, spends: dict[str, int], gives: dict[str, int]) -> dict:
    sides = ([{"item": good, "n": n} for good, n in side.items()] for side in (spends, gives))
    return {"id": f"recipe{number}", **dict(zip(("in", "out"), sides, strict=True))}


def _write(folder: Path, goods: list[str], recipes: list[dict]) -> Path:
    files = {"items.json": [{"id": good} for good in goods], "recipes.json": recipes}
    inputs.write(folder, files | {"gdlint.toml": _PLAYED, "plain.toml": _PLAIN})
    return folder


def _check(folder: Path, has_findings: bool) -> Command:
    return gdlint(folder, "check", "--format", "concise", "--fail-on", "warning", exit_code=int(has_findings))


def _check_plainly(folder: Path) -> Command:
    return gdlint(folder, "check", "--config", "plain.toml")
