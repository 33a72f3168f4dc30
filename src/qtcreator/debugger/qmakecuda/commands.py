"""The commands for an emulated kernel's threads, in cuda-gdb's words."""

import re
from typing import Dict

import gdb

from . import threads
from .focus import focus
from .runtime import Triple
from .threads import Block, index_of, number_of, spell

COORDINATE = re.compile(r"\s*(block|thread)\b\s*(\([^()]*\)|[^a-z()]*)")
USAGE = "Usage: cuda [block X|(X,Y,Z)] [thread X|(X,Y,Z)], or cuda warp EXPRESSION"


def stopped_block() -> Block:
    block = threads.current_block()
    if block is None and focus.position is not None:
        block = threads.select_block(focus.position[0])
    block = block or threads.select_block()
    if block is None:
        raise gdb.GdbError("No emulated kernel is running. Stop at a breakpoint in one first.")
    if not block.can_step:
        raise gdb.GdbError(
            f"The kernel {block.kernel} is optimised, and its threads cannot be "
            "told apart. Build it with CONFIG+=debug."
        )
    return block


def _parse_index(kind: str, text: str, size: Triple, present: Triple) -> Triple:
    """As in cuda-gdb, a coordinate that is left out keeps its value."""
    parts = text.strip().strip("()").split(",")
    if len(parts) > 3 or not all(re.fullmatch(r"\s*-?[0-9]+\s*", it) for it in parts):
        raise gdb.GdbError(f'"{text.strip()}" is not a {kind}. Write a number, or (X,Y,Z).')
    x, y, z = [int(it) for it in parts] + list(present[len(parts) :])
    if not all(0 <= it < limit for it, limit in zip((x, y, z), size)):
        whole = "grid" if kind == "block" else "block"
        raise gdb.GdbError(
            f"{kind.capitalize()} {spell((x, y, z))} is outside the launch, whose "
            f"{whole} has the size {spell(size)}."
        )
    return x, y, z


def go_to(coordinates: Dict[str, str]) -> None:
    """Moves the focus to a "block", a "thread" or both, as the user wrote them."""
    block = stopped_block()

    def number(kind: str, size: Triple, present: int) -> int:
        if kind not in coordinates:
            return present
        return number_of(_parse_index(kind, coordinates[kind], size, index_of(present, size)), size)

    focus.move(
        block,
        number("block", block.grid_size, block.number),
        number("thread", block.size, block.current),
    )


def _print_warp(expression: str) -> None:
    block = stopped_block()
    if not expression:
        raise gdb.GdbError(USAGE)
    try:
        gdb.execute("whatis " + expression, to_string=True)
    except gdb.error as mistake:
        raise gdb.GdbError(str(mistake)) from None
    lanes = block.across_warp([expression])
    own = next(it.state for it in lanes if it.thread == block.current)
    gdb.write(f"  Lane  {'Thread':<12} {expression}\n")
    for number, lane in enumerate(lanes):
        mark = "*" if lane.thread == block.current else " "
        place = f"  [{lane.state}]" if lane.state.is_apart_from(own) else ""
        gdb.write(
            f"{mark} {number:>4}  {spell(index_of(lane.thread, block.size)):<12} "
            f"{lane.text(expression)}{place}\n"
        )


class _Cuda(gdb.Command):
    """Choose a thread of an emulated kernel, or print a value across its warp.

    cuda block B thread T   goes to that thread; either half may be left out
    cuda block thread       says which thread has the focus
    cuda warp EXPRESSION    prints the expression in each lane of the focus's warp

    B and T are each a number or (X,Y,Z). A thread that has not started runs to the present line."""

    def invoke(self, argument: str, _from_tty: bool) -> None:
        self.dont_repeat()
        words = argument.split(None, 1)
        if words[:1] == ["warp"]:
            _print_warp("".join(words[1:]))
            return
        if COORDINATE.sub("", argument).strip():
            raise gdb.GdbError(USAGE)
        coordinates = {kind: text for kind, text in COORDINATE.findall(argument) if text.strip()}
        if coordinates:
            go_to(coordinates)
        else:
            block = stopped_block()
            gdb.write(block.describe(block.current) + "\n")


class _InfoCuda(gdb.Command):
    """Information about the emulated kernel that has stopped."""


class _InfoThreads(gdb.Command):
    """List where the threads of the focus's block are."""

    def invoke(self, _argument: str, _from_tty: bool) -> None:
        block = stopped_block()
        gdb.write(
            f"Kernel {block.kernel}<<<{spell(block.grid_size)},{spell(block.size)}>>>, "
            f"block {spell(index_of(block.number, block.grid_size))}\n"
            f"  {'ThreadIdx':<12} {'To':<12} Count  State\n"
        )
        for first, last, state in block.groups():
            mark = "*" if first <= block.current <= last else " "
            gdb.write(
                f"{mark} {spell(index_of(first, block.size)):<12} "
                f"{spell(index_of(last, block.size)):<12} {last - first + 1:>5}  {state}\n"
            )


def install() -> None:
    _Cuda("cuda", gdb.COMMAND_RUNNING, gdb.COMPLETE_EXPRESSION)
    _InfoCuda("info cuda", gdb.COMMAND_STATUS, prefix=True)
    _InfoThreads("info cuda threads", gdb.COMMAND_STATUS)
