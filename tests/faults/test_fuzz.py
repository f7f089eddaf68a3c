"""A short run of what benchmarks/fuzz.py does at length."""

import random

import pytest

from tests.faults.mutations import mutated
from tests.faults.parsers import PARSERS, cpu_limit, samples


@pytest.mark.parametrize("name", PARSERS)
def test_a_parser_gives_a_sound_result_or_a_refusal(name):
    chance, sound, parse = random.Random(name), samples(name), PARSERS[name][0]
    for data in [*sound, *(mutated(chance.choice(sound), chance) for _ in range(25))]:
        with cpu_limit(30):
            parse(data)
