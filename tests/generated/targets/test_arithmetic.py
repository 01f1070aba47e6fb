"""Each operator and each runtime function gives the same on the old machines as on the host."""

import functools
import os

import pytest

from .arithmetic import Sums, integer_calls, other_calls
from .old_machines import SDCC

# SDCC 4.2 or cc65 2.19 gets each of these wrong, if it is written plainly.
KNOWN = [f"whole({each})" for each in (
    "a_int8 + b_int32", "a_int16 * 3001", "a_int16 * b_int16", "(a_uint8 + 1) * -3001",
    "a_int16 - b_int8", "a_int16 - b_uint8", "a_uint16 - b_uint8", "a_int8 | 200",
    "200 ^ b_int8", "-a_int8", "~a_uint8", "~(a_uint8 & 7)", "200 - b_int8", "3 - abs(b_int16)",
    "(a_int8 if b_int8 < 0 else b_int16) if a_uint8 < 200 else a_int32")]


def batches():
    """SDCC is slow, so only a sample of the integers runs, unless ETHO_EVERY_MACHINE is set."""
    integers = integer_calls()
    integers = KNOWN + (integers if os.environ.get("ETHO_EVERY_MACHINE") else integers[::47])
    return [calls[at:at + size] for calls, size in ((integers, 60), (other_calls(), 23))
            for at in range(0, len(calls), size)]


BATCHES = batches()


@pytest.fixture(scope="module")
def sums(tmp_path_factory):
    return functools.cache(lambda batch: Sums(tmp_path_factory.mktemp("sums"), BATCHES[batch], 40))


@pytest.mark.parametrize("machine", ["gcc", "6502", *SDCC])
@pytest.mark.parametrize("batch", range(len(BATCHES)))
def test_it_gives_what_the_host_gives(sums, batch, machine):
    assert sums(batch).wrong_on(machine) == []
