"""The fuzzer is seldom run, so its checks are kept working here."""

import pytest

from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_holds_for_the_inputs_that_it_starts_from(name):
    check, seeds = TARGETS[name]
    for seed in seeds:
        check(seed.encode())
