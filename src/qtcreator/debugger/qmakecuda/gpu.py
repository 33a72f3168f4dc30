"""What differs in cuda-gdb, which has its own threads but does not know the sizes of buffers."""

import functools
from typing import Dict, Optional

import gdb

from .runtime import Range, words

# Each takes the place of a pointer, and a size.
ALLOCATORS = ("cudaMalloc", "cudaMallocManaged", "cudaMallocAsync", "cudaMallocHost", "cudaHostAlloc")

_sizes: Dict[int, int] = {}


@functools.lru_cache(maxsize=None)
def is_cuda_gdb() -> bool:
    return "NVIDIA" in gdb.execute("show version", to_string=True)


def is_in_kernel() -> bool:
    try:
        return is_cuda_gdb() and "cuda" in gdb.selected_frame().architecture().name().lower()
    except gdb.error:
        return False


def buffer_at(address: int) -> Optional[Range]:
    return next((Range(start, size) for start, size in _sizes.items()
                 if 0 <= address - start < size), None)


def in_global_memory(pointer: gdb.Value) -> gdb.Value:
    """A host's pointer to device memory, as one that cuda-gdb can follow."""
    return gdb.parse_and_eval(f"(@global {pointer.type.target().unqualified()} *){int(pointer)}")


class _Return(gdb.FinishBreakpoint):
    def __init__(self, place: int, size: int) -> None:
        super().__init__(gdb.newest_frame(), internal=True)
        self.place, self.size = place, size

    def stop(self) -> bool:
        _sizes[words(self.place, 1)[0]] = self.size
        return False


class _Allocation(gdb.Breakpoint):
    def stop(self) -> bool:
        frame = gdb.newest_frame()
        _Return(int(frame.read_register("rdi")), int(frame.read_register("rsi")))
        return False


def install() -> None:
    done = []

    def on_resume(_event: object) -> None:
        if not done:
            done.append(1)
            for name in ALLOCATORS:
                try:
                    _Allocation("*" + name, internal=True)
                except gdb.error:
                    pass

    gdb.events.cont.connect(on_resume)
