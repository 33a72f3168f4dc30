"""What differs in cuda-gdb, which has its own threads but does not know the sizes of buffers."""

import functools
from typing import Dict, Optional, Tuple

import gdb

from .runtime import Range, words

_sizes: Dict[int, int] = {}  # of the program's buffers, by their addresses


@functools.lru_cache(maxsize=None)
def is_cuda_gdb() -> bool:
    return "cuda-gdb" in gdb.execute("show version", to_string=True).partition("\n")[0].lower()


def is_in_kernel() -> bool:
    try:
        # cuda-gdb has taken the place of that architecture for the GPU's.
        return is_cuda_gdb() and gdb.selected_frame().architecture().name().startswith("m68k")
    except gdb.error:
        return False


def buffer_at(address: int) -> Optional[Range]:
    return next(
        (Range(start, size) for start, size in _sizes.items() if 0 <= address - start < size), None
    )


def in_global_memory(pointer: gdb.Value) -> gdb.Value:
    """A host's pointer to device memory, as one that cuda-gdb can follow."""
    item = pointer.type.strip_typedefs().target().unqualified()
    return gdb.parse_and_eval(f"(@global {item} *){int(pointer)}")


def _registers() -> Tuple[int, int, int]:
    """Those of a call's first two arguments, and that of its result."""
    frame = gdb.newest_frame()
    names = (
        ("x0", "x1", "x0") if "aarch64" in frame.architecture().name() else ("rdi", "rsi", "rax")
    )
    first, second, result = (int(frame.read_register(name)) for name in names)
    return first, second, result & 0xFFFFFFFF


class _Return(gdb.FinishBreakpoint):
    def __init__(self) -> None:
        super().__init__(gdb.newest_frame(), internal=True)
        self.place, self.size, _ = _registers()

    def stop(self) -> bool:
        if not _registers()[2]:
            _sizes[words(self.place, 1)[0]] = self.size
        return False


class _Allocation(gdb.Breakpoint):
    def stop(self) -> bool:
        _Return()
        return False


class _Release(gdb.Breakpoint):
    def stop(self) -> bool:
        _sizes.pop(_registers()[0], None)
        return False


_unwatched = {
    "cudaMalloc": _Allocation,
    "cudaMallocManaged": _Allocation,
    "cudaMallocAsync": _Allocation,
    "cudaFree": _Release,
    "cudaFreeAsync": _Release,
}


def _watch_allocations(_event: gdb.NewObjFileEvent) -> None:
    for name in list(_unwatched) if gdb.selected_inferior().pid else ():
        try:
            gdb.parse_and_eval("&" + name)
        except gdb.error:
            continue
        _unwatched.pop(name)("*" + name, internal=True)


def install() -> None:
    gdb.events.new_objfile.connect(_watch_allocations)
    gdb.events.exited.connect(lambda _event: _sizes.clear())
