"""The parts of a playout's move that are written twice, to suit a CPU's vectors. Both give the same result.

AVX-512 can count bits, look up a table and store some lanes only, each in one quick instruction.
For AVX2 and the rest these are done by arithmetic, or else LLVM gives up on vectors for the whole loop.
"""

from typing import Any

import llvmlite.binding as llvm
import numba

from space_dominoes.engine.bits import bits_from, popcount
from space_dominoes.engine.compiler import inlined
from space_dominoes.engine.masks import after_link, link_reading, turned

_PROBE = """
declare <8 x i64> @llvm.ctpop.v8i64(<8 x i64>)
define <8 x i64> @probe(<8 x i64> %words) {
  %counts = call <8 x i64> @llvm.ctpop.v8i64(<8 x i64> %words)
  ret <8 x i64> %counts
}
"""
_EVERY_OTHER_BIT, _EVERY_OTHER_PAIR, _EVERY_OTHER_NIBBLE = 0x555555555555, 0x333333333333, 0x0F0F0F0F0F0F


def _counts_bits_in_vectors() -> bool:
    """This asks LLVM, because a CPU's name alone, as in NUMBA_CPU_NAME, may imply the instruction."""
    config: Any = numba.config
    name = llvm.get_host_cpu_name() if config.CPU_NAME is None else config.CPU_NAME
    try:
        host_features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every platform
        host_features = ""
    features = host_features if config.CPU_FEATURES is None else config.CPU_FEATURES
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    machine = target.create_target_machine(cpu=name, features=features)
    return "vpopcntq" in machine.emit_assembly(llvm.parse_assembly(_PROBE))


AVX512 = _counts_bits_in_vectors()


@inlined
def pick_action(actions: int, dice: int) -> int:
    """One of the set bits, each as likely as another, by a binary search on the top half of `dice`."""
    if not AVX512:
        return _pick_by_sums(actions, dice)
    skip = (dice >> 32 & 0xFFFFFFFF) * popcount(actions) >> 32
    action = 0
    for width in (32, 16, 8, 4, 2, 1):
        below = popcount(actions >> action & (1 << width) - 1)
        action += width if skip >= below else 0
        skip -= below if skip >= below else 0
    return action


@inlined
def _pick_by_sums(actions: int, dice: int) -> int:
    """Counting the bits by hand leaves the count in each pair, nibble, byte and so on for the search."""
    in_2 = actions - (actions >> 1 & _EVERY_OTHER_BIT)
    in_4 = (in_2 & _EVERY_OTHER_PAIR) + (in_2 >> 2 & _EVERY_OTHER_PAIR)
    in_8 = in_4 + (in_4 >> 4) & _EVERY_OTHER_NIBBLE
    in_16 = in_8 + (in_8 >> 8)
    in_32 = in_16 + (in_16 >> 16)
    action, skip = 0, (dice >> 32 & 0xFFFFFFFF) * (in_32 + (in_32 >> 32) & 255) >> 32
    for counts, width in ((in_32, 32), (in_16, 16), (in_8, 8), (in_4, 4), (in_2, 2), (actions, 1)):
        below = bits_from(counts, action) & min((1 << width) - 1, 255)
        action += width if skip >= below else 0
        skip -= below if skip >= below else 0
    return action


@inlined
def laid_by(hand: int, left: int, right: int, link: int) -> tuple[int, int, int]:
    """`after_link`."""
    rest, new_left, new_right = after_link(hand, left, right, link)
    if not AVX512:
        reading = link_reading(link, left, right) & 63
        rest = hand ^ (1 << reading | 1 << turned(reading))
    return rest, new_left, new_right


@inlined
def either(flag: int, new: int, old: int) -> int:
    """`new` if the flag is 1, else `old`. LLVM would store a plain choice in some lanes only."""
    return (new if flag else old) if AVX512 else old ^ (old ^ new) & -flag


@inlined
def stored_end(end: int) -> int:
    """The same end. The mask hides from LLVM that some lanes keep what they had."""
    return end if AVX512 else end & 15
