"""CUDA for gdb: the threads of an emulated kernel, and CUDA's values there and in cuda-gdb.

runtime     reads and writes the emulator's state
frames      tells the user's frames from the emulator's
threads     the CUDA threads of a block, and values across a warp
focus       keeps breakpoints and steps in one CUDA thread, and moves to another
commands    cuda, and info cuda threads
gpu         what differs in cuda-gdb
values      buffers, halves, vectors and Thrust's containers
creator     all that, in Qt Creator's Locals and Stack
"""

import gdb

from . import commands, creator, focus, frames, gpu, values


def install() -> None:
    if not hasattr(gdb, "BreakpointLocation"):
        gdb.write("qmake-cuda: this needs gdb 13 or later, and goes on as plain gdb.\n", gdb.STDERR)
        return
    values.install()
    if gpu.is_cuda_gdb():
        gpu.install()
    else:
        frames.install()
        focus.install()
        commands.install()
    creator.install()
