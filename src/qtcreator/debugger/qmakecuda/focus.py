"""The focus: the CUDA thread in which the program last stopped, and in which steps stay.

While the program runs, each of the user's breakpoints has a guard in its condition. A guard costs a
stop of the debugger, so a place at which it has turned a thread away is muted until the runtime
says that the focus runs again. The other half is in runtime/debugger and runtime/exec/stepping.c.
"""

import re
import struct
from typing import Callable, Dict, List, Optional, Set, Tuple

import gdb

from . import frames, runtime, threads
from .threads import Block

GUARD = "_cuda_may_stop"
PAUSE_SIGNAL = "SIG63"
# gdb has one of these for as long as a step, a finish or an until lasts.
STEP_BREAKPOINTS = re.compile(r"\n-?\d+ +(longjmp|exception|step resume|finish|until) (?!master)")
STEP_ENDS = re.compile("after being stepped|since been deleted")
FAULTS = ("SIGSEGV", "SIGBUS", "SIGFPE", "SIGILL")


class _Arrival(gdb.Breakpoint):
    """Stops the focus alone."""

    def __init__(self, note: str = "", **location: object) -> None:
        super().__init__(internal=True, **location)
        self.silent = True
        self.note = note

    def stop(self) -> bool:
        block = threads.current_block()
        if block is None or not focus.is_current(block):
            return block is not None and focus.turn_away(self)
        focus.note = self.note
        return focus.stop_silently()


class _Event(gdb.Breakpoint):
    def __init__(self, function: str, action: Callable[[], Optional[bool]]) -> None:
        super().__init__(function=function, internal=True)
        self.silent = True
        self.action = action

    def stop(self) -> bool:
        return bool(self.action())


class Focus:
    def __init__(self) -> None:
        self.position: Optional[Tuple[int, int]] = None  # the block's number, and the thread's
        self.note = ""  # why the last move did not end as it was asked to
        self.is_hushed = False  # gdb is not to print the stop that is coming
        self._seen: Set[int] = set()  # the breakpoints that have stopped in this launch
        self._conditions: Dict[gdb.Breakpoint, Optional[str]] = {}  # of those that have a guard
        self._muted: List[Tuple[gdb.Breakpoint, Optional[int]]] = []
        self._arrivals: List[_Arrival] = []
        self._events: List[_Event] = []
        self._is_silent = False  # gdb has not said where it stopped
        self._is_passing = False  # the stop is on the way to another
        self._is_running = False
        self._is_editing = False
        self._announced: Optional[Tuple[int, int]] = None
        self._faults: Set[Tuple[int, int]] = set()  # passed on, by thread and address

    # While the program runs.

    def is_current(self, block: Block) -> bool:
        return self.position == (block.number, block.current)

    def guard(self, number: int) -> bool:
        """Whether a breakpoint may stop the thread that has come to it."""
        block = threads.current_block()
        if block is None or self.position is None:
            return True
        breakpoint = next(it for it in self._conditions if it.is_valid() and it.number == number)
        if self.is_current(block):
            return not self._arrivals
        is_news = number not in self._seen or self._conditions[breakpoint]
        if is_news and not self._arrivals and not _is_stepping():
            return True
        return self.turn_away(breakpoint)

    def turn_away(self, breakpoint: gdb.Breakpoint) -> bool:
        runtime.tell(awaits_focus=True)
        if self.position is None or not runtime.debugger()["focus_is_running"]:
            # A front end shows a breakpoint with one disabled location as having several.
            address = gdb.newest_frame().pc() if len(breakpoint.locations) > 1 else None
            self._muted.append((breakpoint, address))
            _enable(breakpoint, address, False)
            _publish_breakpoints()
        return False

    def stop_silently(self) -> bool:
        self._is_silent = True
        return True

    def _unmute(self) -> None:
        while self._muted:
            _enable(*self._muted.pop(), True)
        _publish_breakpoints()
        if runtime.is_loaded() and self.position is not None:
            runtime.tell(awaits_focus=False)

    def _end(self) -> None:
        self.position = self._announced = None
        self._seen.clear()
        self._unmute()

    # Between runs.

    def on_new_objfile(self, event: gdb.NewObjFileEvent) -> None:
        if not runtime.adopt(event.new_objfile):
            return
        self._end()
        if not self._events:
            self._events = [
                _Event("cuemu_on_focus_runs", self._unmute),
                _Event("cuemu_on_focus_ends", self._end),
                _Event("cuemu_on_focus_waits", self.stop_silently),
                _Event("cuemu_on_report", self.stop_silently),
            ]
        runtime.tell(is_attached=True)
        _publish_breakpoints()

    def on_breakpoint(self, breakpoint: gdb.Breakpoint) -> None:
        if self._is_editing or not _is_users(breakpoint):
            return
        self._is_editing = True
        try:
            _disable_stubs(breakpoint)
            if not self._conditions:
                _publish_breakpoints()
        finally:
            self._is_editing = False

    def on_resume(self, _event: gdb.ContinueEvent) -> None:
        # The event also comes for each new thread.
        if self._is_running:
            return
        self._is_running = True
        _publish_breakpoints()
        for breakpoint in filter(_is_users, gdb.breakpoints() if self.position else ()):
            if not hasattr(breakpoint, "stop"):
                own = self._conditions[breakpoint] = breakpoint.condition
                guard = f"${GUARD}({breakpoint.number})"
                breakpoint.condition = f"{guard} && ({own})" if own else guard

    def _restore_breakpoints(self) -> None:
        self._is_running = False
        self._unmute()
        for breakpoint, condition in self._conditions.items():
            if breakpoint.is_valid() and GUARD in (breakpoint.condition or ""):
                breakpoint.condition = condition
        self._conditions.clear()

    def _forget_arrivals(self) -> None:
        while self._arrivals:
            self._arrivals.pop().delete()

    def on_exit(self, _event: gdb.ExitedEvent) -> None:
        self._end()
        self._restore_breakpoints()
        self._forget_arrivals()

    def _take(self, block: int, thread: int, has_moved: bool) -> None:
        self.position = block, thread
        runtime.tell(
            focus_block=block,
            focus_thread=thread,
            focus_is_running=not has_moved,
            focus_has_moved=has_moved,
            has_focus=True,
        )

    def on_stop(self, event: gdb.StopEvent) -> None:
        self._restore_breakpoints()
        if not runtime.is_loaded():
            return
        if self.is_hushed:
            self.is_hushed = False
            gdb.set_parameter("suppress-cli-notifications", False)
        block = threads.current_block()
        is_fault = isinstance(event, gdb.SignalEvent) and event.stop_signal in FAULTS
        if is_fault and self._is_unreported_fault(block):
            gdb.execute("continue")
        elif self.has_stepped_out():
            self._leave_emulator()
        else:
            self._settle(block, is_fault)

    def _settle(self, block: Optional[Block], is_fault: bool) -> None:
        """Gives the focus to the thread that has stopped, and shows the user's line."""
        is_silent, self._is_silent = self._is_silent, False
        self._faults.clear()
        if block is not None or self.position is None:
            self._forget_arrivals()
        if block is not None and block.can_step:
            self._take(block.number, block.current, False)
            runtime.watch_lines(True)
            self._seen.update(it.number for it in _breakpoints_here())
            self._announce(block)
        if not is_silent:
            self.note = ""
        if self._is_passing and is_silent and not self.note:
            return
        frame = frames.users_frame() if is_silent or (is_fault and block is not None) else None
        if frame is not None:
            frame.select()
        if self.note:
            gdb.write(self.note + "\n")
        if is_silent or (frame is not None and frame.level()):
            gdb.execute("frame")

    def _announce(self, block: Block) -> None:
        if self._announced != self.position:
            self._announced = self.position
            gdb.write(
                f"[Switching focus to CUDA kernel {block.kernel}, "
                f"{block.describe(block.current)}]\n"
            )

    def has_stepped_out(self) -> bool:
        """Whether a step has ended in the emulator's code."""
        block = threads.current_block() if not self._is_silent else None
        return (
            block is not None
            and block.can_step
            and frames.is_emulators(gdb.newest_frame(), True)
            and bool(STEP_ENDS.search(gdb.execute("info program", to_string=True)))
        )

    def _is_unreported_fault(self, block: Optional[Block]) -> bool:
        """The runtime's handler prints the report, and lets the instruction fault again."""
        fault = gdb.selected_thread().num, gdb.newest_frame().pc()
        is_first = fault not in self._faults
        self._faults.add(fault)
        if block is not None:
            return is_first and block.can_step and bool(runtime.debugger()["reports_faults"])
        address = int(gdb.parse_and_eval("$_siginfo._sifields._sigfault.si_addr"))
        return is_first and runtime.buffer_at(address) is not None

    def _leave_emulator(self) -> None:
        """A step off a kernel's end goes on as Continue. Any other goes on to the next line."""
        caller = next((it for it in frames.stack() if not frames.is_emulators(it, True)), None)
        if caller is None:
            gdb.execute("continue")
            return
        address = caller.pc()
        # Only Step Into gets into code that has lines.
        step = "next" if gdb.newest_frame().find_sal().symtab is None else "step"
        self._arrivals = [_Arrival(spec=f"*{address}")]
        self._is_passing = True
        try:
            gdb.execute("continue")
        finally:
            self._is_passing = False
        if gdb.selected_thread() is not None and gdb.newest_frame().pc() == address:
            gdb.execute(step)

    # Moving the focus.

    def move(self, origin: Block, number: int, thread: int) -> None:
        """Goes to a thread of the launch, by its block's number and its own."""
        name = origin.describe(thread, number).capitalize()
        frame = frames.users_frame()
        if frame is None:
            raise gdb.GdbError("The kernel has stopped in none of your lines. Step first.")
        sal = frame.find_sal()
        line = f"{sal.symtab.filename}:{sal.line}"
        same_line = {"source": sal.symtab.fullname(), "line": sal.line}
        ends = _ends_of_kernel()

        block = threads.select_block(number)
        if block is None and number < int(runtime.debugger()["started_blocks"]):
            raise gdb.GdbError(f"{name} has passed {line}: that block has ended.")
        activity = block.state(thread).activity if block is not None else threads.NOT_STARTED
        if activity == threads.EXITED:
            raise gdb.GdbError(f"{name} has passed {line}: it has exited.")

        self.note = ""
        self._forget_arrivals()
        if block is not None and thread == block.current:
            self._take(number, thread, False)
            self._announce(block)
            (frames.users_frame() or gdb.newest_frame()).select()
            gdb.execute("frame")
            return
        if activity == threads.NOT_STARTED:
            missed = f"{name} has come to the end of the kernel without reaching {line}."
            self._arrivals = [
                _Arrival(**same_line),
                *(_Arrival(missed, spec=f"*{it}") for it in ends),
            ]
        elif block is not None and block.resumption(thread):
            self._arrivals = [_Arrival(spec=f"*{block.resumption(thread)}")]
        self._take(number, thread, True)
        if block is not None:
            runtime.watch_lines(True)
            # Elsewhere it may hold a lock, and so first runs to the start of its next line.
            if frames.is_users(gdb.newest_frame()):
                gdb.execute("queue-signal " + PAUSE_SIGNAL)
        gdb.execute("continue")


focus = Focus()


def _is_users(breakpoint: gdb.Breakpoint) -> bool:
    return breakpoint.visible and breakpoint.type in (gdb.BP_BREAKPOINT, gdb.BP_HARDWARE_BREAKPOINT)


def _locations() -> List[gdb.BreakpointLocation]:
    return [
        location
        for it in gdb.breakpoints()
        if _is_users(it) and it.enabled
        for location in it.locations
        if location.enabled
    ]


def _breakpoints_here() -> List[gdb.Breakpoint]:
    return [it.owner for it in _locations() if it.address == gdb.newest_frame().pc()]


def _enable(breakpoint: gdb.Breakpoint, address: Optional[int], is_enabled: bool) -> None:
    if not breakpoint.is_valid():
        return
    if address is None:
        breakpoint.enabled = is_enabled
    for location in breakpoint.locations:
        if location.address == address:
            location.enabled = is_enabled


def _is_stepping() -> bool:
    return bool(STEP_BREAKPOINTS.search(gdb.execute("maint info breakpoints", to_string=True)))


def _publish_breakpoints() -> None:
    """A warp gathers at a line with a breakpoint, so that all its lanes are there at the stop."""
    if not runtime.is_loaded() or gdb.selected_thread() is None:
        return
    table = runtime.debugger()["breakpoints"]
    locations = [it for it in _locations() if it.source][: table.type.range()[1]]
    runtime.write(
        table, struct.pack(f"{len(locations) + 1}Q", *(it.address for it in locations), 0)
    )
    runtime.tell(breakpoint_lines=sum({1 << it.source[1] % 64 for it in locations}))


def _disable_stubs(breakpoint: gdb.Breakpoint) -> None:
    """A kernel's name is also that of the host's function that launches it, which has no lines."""
    bodies = [it.function for it in breakpoint.locations if it.source and it.function]
    for location in breakpoint.locations if bodies else ():
        if location.enabled and not location.source and location.function:
            name = location.function.split("(")[0].split(".")[0].replace("void ", "", 1)
            if any(body.replace("void ", "", 1).startswith(name) for body in bodies):
                location.enabled = False


def _ends_of_kernel() -> List[int]:
    """The instructions before the kernel's returns, at which it still has its frame."""
    frame = [it for it in frames.stack() if not frames.is_emulators(it, True)][-1]
    block = frame.block()
    while block.superblock is not None and not block.superblock.is_static:
        block = block.superblock
    code = frame.architecture().disassemble(block.start, block.end - 1)
    return [before["addr"] for before, it in zip(code, code[1:]) if it["asm"].startswith("ret")]


def _on_call(event: object) -> None:
    """A function that an expression calls must not give the other lanes a turn."""
    block = threads.current_block()
    if block is not None and focus.is_current(block):
        runtime.watch_lines(isinstance(event, gdb.InferiorCallPostEvent))


class _Guard(gdb.Function):
    """Part of qmake-cuda-gdb: whether a breakpoint may stop the CUDA thread that has come to it."""

    def invoke(self, number: gdb.Value) -> bool:
        return focus.guard(int(number))


class _BeforeStop(gdb.Command):
    """Part of qmake-cuda-gdb: keeps gdb from printing a stop that it will run on from."""

    def invoke(self, _argument: str, _from_tty: bool) -> None:
        if focus.has_stepped_out() and not gdb.parameter("suppress-cli-notifications"):
            focus.is_hushed = True
            gdb.set_parameter("suppress-cli-notifications", True)


def install() -> None:
    _Guard(GUARD)
    _BeforeStop("qmake-cuda-hook-stop", gdb.COMMAND_OBSCURE)
    gdb.execute("define hook-stop\nqmake-cuda-hook-stop\nend")
    gdb.events.new_objfile.connect(focus.on_new_objfile)
    gdb.events.breakpoint_created.connect(focus.on_breakpoint)
    gdb.events.breakpoint_modified.connect(focus.on_breakpoint)
    gdb.events.inferior_call.connect(_on_call)
    gdb.events.cont.connect(focus.on_resume)
    gdb.events.stop.connect(focus.on_stop)
    gdb.events.exited.connect(focus.on_exit)
