"""The CUDA threads of a running block: where they are, and what their variables hold."""

import contextlib
import itertools
import os
import struct
from typing import Dict, Iterator, List, NamedTuple, Optional, Sequence, Tuple

import gdb

from . import frames, runtime, values
from .runtime import WARP_SIZE, Triple

NOT_STARTED = "not started"
EXITED = "exited"
RUNNING = "running"
WAITING = "waiting"


def index_of(number: int, size: Triple) -> Triple:
    return number % size[0], number // size[0] % size[1], number // size[0] // size[1]


def number_of(index: Triple, size: Triple) -> int:
    return index[0] + size[0] * (index[1] + size[1] * index[2])


def spell(index: Triple) -> str:
    return "({},{},{})".format(*index)


class State(NamedTuple):
    activity: str
    file: str = ""
    line: int = 0

    def is_apart_from(self, other: "State") -> bool:
        return bool(self.file) and (self.file, self.line) != (other.file, other.line)

    def __str__(self) -> str:
        if not self.file:
            return self.activity
        return f"{'waiting ' if self.activity == WAITING else ''}at {self.file}:{self.line}"


class Block:
    """The block that the selected thread of the system runs."""

    def __init__(self, worker: gdb.Value) -> None:
        self.worker = worker
        self.number = int(worker["block"])
        self.kernel = worker["launch"]["kernel"]["name"].string()
        self.grid_size = runtime.triple(worker["launch"]["configuration"]["grid"])
        self.size = runtime.triple(worker["launch"]["configuration"]["block"])
        self.count = self.size[0] * self.size[1] * self.size[2]
        self.has_fibers = bool(worker["thread"]["fiber"])
        self.current = number_of(runtime.triple(worker["thread_index"]), self.size)
        # An optimised kernel has no hooks, and may run many threads at once.
        self.can_step = bool(runtime.lines()["have_hooks"])

    def describe(self, thread: int, block: Optional[int] = None) -> str:
        index = index_of(self.number if block is None else block, self.grid_size)
        return f"block {spell(index)}, thread {spell(index_of(thread, self.size))}"

    def resumption(self, thread: int) -> int:
        """Where a thread goes on in the user's code, or 0 if it first has to wait."""
        pause = self.worker["pauses"][thread]
        address = int(pause["line"])
        if not address or pause["is_interrupted"]:
            return address
        return gdb.find_pc_line(address - 1).last + 1

    def state(self, thread: int) -> State:
        if thread == self.current:
            frame = frames.users_frame()
            return _running_at(frame.find_sal()) if frame is not None else State(RUNNING)
        if not self.has_fibers:
            return State(EXITED if thread < self.current else NOT_STARTED)
        if not int(self.worker["warps"][thread // WARP_SIZE]["live"]) >> thread % WARP_SIZE & 1:
            return State(EXITED)
        if not self.worker["pauses"][thread]["pc"]:
            return State(NOT_STARTED)
        if self.resumption(thread):
            return _running_at(gdb.find_pc_line(self.resumption(thread)))
        site = self.worker["fibers"][thread]["site"]
        if not site["file"]:
            return State(WAITING)
        return State(
            WAITING, os.path.basename(site["file"].string(errors="replace")), int(site["line"])
        )

    def groups(self) -> Iterator[Tuple[int, int, State]]:
        """The first and last of each run of threads that are in one state."""
        for state, run in itertools.groupby(range(self.count), self.state):
            members = list(run)
            yield members[0], members[-1], state

    @contextlib.contextmanager
    def _borrowed_registers(self) -> Iterator[None]:
        level = gdb.selected_frame().level()
        saved = [int(gdb.newest_frame().read_register(name)) for name in _registers()]
        try:
            yield
        finally:
            self._pose_as(self.current, saved)
            frames.select(level)

    def _pose_as(self, thread: int, registers: Sequence[int]) -> None:
        for name, number in zip(_registers(), registers):
            gdb.newest_frame().select()
            gdb.parse_and_eval(f"${name} = {number}")
        runtime.write(
            self.worker["thread_index"].dereference(),
            struct.pack("3I", *index_of(thread, self.size)),
        )

    def across_warp(self, expressions: Sequence[str]) -> List["Lane"]:
        """Evaluates each expression in every lane of the current thread's warp."""
        first = self.current - self.current % WARP_SIZE
        lanes = [
            Lane(it, self.state(it), {}) for it in range(first, min(first + WARP_SIZE, self.count))
        ]
        lanes[self.current - first].evaluate(expressions)
        function = gdb.selected_frame().name()
        with self._borrowed_registers():
            for lane in lanes:
                if lane.thread == self.current or lane.state.activity in (EXITED, NOT_STARTED):
                    continue
                pause = self.worker["pauses"][lane.thread]
                self._pose_as(lane.thread, [int(pause[name]) for name in ("sp", "fp", "pc")])
                frame = next((it for it in frames.stack() if it.name() == function), None)
                frame = frame or frames.users_frame()
                if frame is not None:
                    frame.select()
                    lane.evaluate(expressions)
        return lanes


class Lane(NamedTuple):
    thread: int
    state: State
    results: Dict[str, str]

    def evaluate(self, expressions: Sequence[str]) -> None:
        for expression in expressions:
            with contextlib.suppress(gdb.error), _no_calls():
                self.results[expression] = values.summary(gdb.parse_and_eval(expression))

    def text(self, expression: str) -> str:
        if self.state.activity in (EXITED, NOT_STARTED):
            return f"<{self.state}>"
        return self.results.get(expression, "<not available>")


@contextlib.contextmanager
def _no_calls() -> Iterator[None]:
    """A call would run on another thread's stack, over what the runtime has put there."""
    with gdb.with_parameter("may-call-functions", False):
        yield


def _running_at(sal: gdb.Symtab_and_line) -> State:
    return (
        State(RUNNING, os.path.basename(sal.symtab.filename), sal.line)
        if sal.symtab
        else State(RUNNING)
    )


def _registers() -> Tuple[str, str, str]:
    is_arm = "aarch64" in gdb.selected_inferior().architecture().name()
    return "sp", "x29" if is_arm else "rbp", "pc"


def current_block() -> Optional[Block]:
    worker = runtime.worker()
    return Block(worker) if worker is not None else None


def select_block(number: Optional[int] = None) -> Optional[Block]:
    """Selects the thread of the system that runs this block, or any block, if there is one."""
    selected = gdb.selected_thread()
    if selected is None:
        return None
    frame = gdb.selected_frame()
    for thread in (selected, *gdb.selected_inferior().threads()):
        if thread.num != gdb.selected_thread().num:
            thread.switch()
        block = current_block()
        if block is not None and number in (None, block.number):
            return block
    selected.switch()
    frame.select()
    return None
