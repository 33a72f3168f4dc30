"""Which frames are the user's. A stack leaves out the emulator's, and ends with the launch."""

import functools
import itertools
import os
import re
from typing import Iterable, Iterator, NamedTuple, Optional

import gdb
from gdb.FrameDecorator import FrameDecorator

from . import runtime

EMULATOR_HEADERS = re.compile(r"/include/(frontend/cuemu|shims)/")
EMULATOR_CODE = re.compile(r"/libcuda_emulation|^_*cuemu|^__tsan_|^__sanitizer_cov")
SYSTEM_LIBRARIES = re.compile(r"/(lib(c|m|gcc_s|stdc\+\+)|ld-linux[^/]*)\.so")
# What a kernel's lambda or local class has in its name.
KERNEL_CLASS = re.compile(r"::__cuemu_kernel::\w+(\([^()]*\))?")
# The toolkit's headers for built-in types and operations, which Step Into passes over too.
BUILT_INS = (
    "cuda_fp[0-9]*.h*",
    "cuda_bf16.h*",
    "vector_functions.h*",
    "vector_types.h",
    "cuda_runtime.h",
    "cooperative_groups.h",
    "*/cooperative_groups/details/*",
)


@functools.lru_cache(maxsize=None)
def _is_users_file(path: str) -> bool:
    """As cuemu_is_library_file: a folder's name is not enough, since projects have those too."""
    if EMULATOR_HEADERS.search(path) or "/include/c++/" in path or not os.path.exists(path):
        return False
    folder = path
    while os.path.dirname(folder) != folder:
        folder = os.path.dirname(folder)
        if os.path.basename(folder) == "include" and os.path.exists(folder + "/crt/host_config.h"):
            return False
    return True


def is_users(frame: gdb.Frame) -> bool:
    symtab = frame.find_sal().symtab
    return symtab is not None and _is_users_file(symtab.fullname())


def is_emulators(frame: gdb.Frame, is_in_kernel: bool) -> bool:
    """In a kernel, that includes the system's libraries, which stand in for the GPU's."""
    symtab = frame.find_sal().symtab
    if is_in_kernel and SYSTEM_LIBRARIES.search(gdb.solib_name(frame.pc()) or ""):
        return True
    if symtab is not None:
        return bool(EMULATOR_HEADERS.search(symtab.fullname()))
    names = (gdb.solib_name(frame.pc()), frame.name())
    return is_in_kernel or any(EMULATOR_CODE.search(name or "") for name in names)


def stack() -> Iterator[gdb.Frame]:
    frame: Optional[gdb.Frame] = gdb.newest_frame()
    while frame is not None:
        yield frame
        try:
            frame = frame.older()
        except gdb.error:
            return


def select(level: int) -> None:
    next(itertools.islice(stack(), level, None)).select()


def users_frame() -> Optional[gdb.Frame]:
    return next(filter(is_users, stack()), None)


def visible(frames: Iterable[gdb.Frame]) -> Iterator[gdb.Frame]:
    """Leaves out the emulator's frames, unless they are all that there is."""
    is_in_kernel = runtime.worker() is not None
    hidden = []
    is_empty = True
    for frame in frames:
        if is_emulators(frame, is_in_kernel):
            hidden.append(frame)
        else:
            is_empty = False
            yield frame
    if is_empty:
        yield from hidden


def name_of(frame: gdb.Frame) -> str:
    return KERNEL_CLASS.sub("", frame.name() or "??")


class Place(NamedTuple):
    function: str
    symtab: gdb.Symtab
    line: int


def _places_at(pc: int) -> Iterator[Place]:
    """An instruction's line, and then that of each call that it was inlined at."""
    sal = gdb.find_pc_line(pc)
    symtab, line = sal.symtab, sal.line
    block = gdb.block_for_pc(pc) if symtab is not None else None
    while block is not None and symtab is not None:
        if block.function is not None:
            yield Place(block.function.print_name.split("(")[0], symtab, line)
            symtab, line = block.function.symtab, block.function.line
        block = block.superblock


def launch() -> Optional[Place]:
    """The user's line that launched the selected thread's kernel."""
    worker = runtime.worker()
    address = int(worker["launch"]["origin"]) if worker is not None else 0
    while address and runtime.words(address, 1)[0]:
        for place in _places_at(runtime.words(address, 1)[0] - 1):
            if _is_users_file(place.symtab.fullname()):
                return place
        address += 8
    return None


class _Renamed(FrameDecorator):
    def function(self) -> str:
        return name_of(self.inferior_frame())


class _Launch(FrameDecorator):
    """Takes the place of the frame that called the kernel."""

    def __init__(self, frame: gdb.Frame, place: Place) -> None:
        super().__init__(frame)
        self.place = place

    def function(self) -> str:
        return "launched from " + self.place.function

    def filename(self) -> str:
        return self.place.symtab.filename

    def line(self) -> int:
        return self.place.line

    def address(self) -> None:
        return None

    frame_args = frame_locals = address


class _Filter:
    name = "qmake-cuda"
    priority = 100
    enabled = True

    def filter(self, decorators: Iterator[FrameDecorator]) -> Iterator[FrameDecorator]:
        return self._decorate(decorators) if runtime.is_loaded() else decorators

    def _decorate(self, decorators: Iterator[FrameDecorator]) -> Iterator[FrameDecorator]:
        caller = None
        for frame in visible(it.inferior_frame() for it in decorators):
            yield _Renamed(frame)
            caller = frame.older()
        place = launch()
        if caller is not None and place is not None:
            yield _Launch(caller, place)


def install() -> None:
    gdb.frame_filters[_Filter.name] = _Filter()
    for pattern in BUILT_INS + ("*/frontend/cuemu/*.h", "*/frontend/cuemu/*/*.h", "*/shims/*.h"):
        gdb.execute("skip -gfile " + pattern, to_string=True)
