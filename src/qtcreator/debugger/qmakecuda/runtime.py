"""The state of the emulator in the program. runtime/debugger/debugger.h describes it.

Nothing here calls a function of the program's, which may have stopped anywhere.
"""

import os
import struct
from typing import Dict, NamedTuple, Optional, Tuple

import gdb

LIBRARY = "libcuda_emulation.so"
WARP_SIZE = 32

Triple = Tuple[int, int, int]

_objfile: Optional[gdb.Objfile] = None
_types: Dict[str, gdb.Type] = {}
_addresses: Dict[str, int] = {}


def adopt(objfile: gdb.Objfile) -> bool:
    """Returns whether the file is the runtime, and of a release that has this interface."""
    global _objfile
    if os.path.basename(objfile.filename or "") != LIBRARY:
        return False
    symbol = objfile.lookup_global_symbol("cuemu_debug_types")
    if symbol is None:
        return False
    _objfile = objfile
    _types.update({field.name: field.type for field in symbol.type.fields()})
    for name in ("cuemu_debugger", "cuemu_allocations"):
        _addresses[name] = int(gdb.parse_and_eval("&" + name))
    return True


def is_loaded() -> bool:
    return _objfile is not None and _objfile.is_valid() and gdb.selected_inferior().pid != 0


def _at(address: int, kind: str) -> gdb.Value:
    return gdb.Value(address).cast(_types[kind]).dereference()


def words(address: int, count: int) -> Tuple[int, ...]:
    return struct.unpack(f"{count}Q", gdb.selected_inferior().read_memory(address, 8 * count))


def write(place: gdb.Value, data: bytes) -> None:
    inferior = gdb.selected_inferior()
    if inferior.connection is None or inferior.connection.type == "core":
        return
    if bytes(inferior.read_memory(place.address, len(data))) != data:
        inferior.write_memory(place.address, data)


def debugger() -> gdb.Value:
    return _at(_addresses["cuemu_debugger"], "debugger")


def tell(**members: int) -> None:
    """Sets members of cuemu_debugger, in the order given."""
    for name, number in members.items():
        place = debugger()[name]
        write(place, int(number).to_bytes(place.type.sizeof, "little"))


def _own(name: str) -> int:
    """The address of the selected thread's own copy of a variable."""
    return int(gdb.parse_and_eval("&" + name))


def lines() -> gdb.Value:
    return _at(_own("cuemu_lines"), "lines")


def watch_lines(are_watched: bool) -> None:
    """Whether the selected thread calls the runtime at each line, until the runtime decides again."""
    write(lines()["watched"], (b"\xff" if are_watched else b"\0") * 8)


def worker() -> Optional[gdb.Value]:
    """The worker of the selected thread, if that is running a kernel of a watched launch."""
    if not is_loaded():
        return None
    try:
        (address,) = words(_own("cuemu_worker"), 1)
        found = _at(address, "worker") if address else None
        return found if found is not None and found["is_watched"] and found["thread"] else None
    except gdb.error:
        return None


def triple(value: gdb.Value) -> Triple:
    return int(value["x"]), int(value["y"]), int(value["z"])


class Range(NamedTuple):
    start: int
    size: int


def _allocation_at(address: int) -> Optional[Range]:
    # A node of tsearch's tree is its key and two children. glibc keeps a colour in the first.
    (node,) = words(_addresses["cuemu_allocations"], 1)
    for _ in range(128):
        if not node:
            break
        key, left, right = words(node, 3)
        entry = _at(key, "allocation")
        found = Range(int(entry["start"]), int(entry["size"]))
        if 0 <= address - found.start < found.size:
            return found
        node = left & ~1 if address < found.start else right
    return None


def dynamic_shared() -> Optional[Range]:
    """The launch's dynamic shared memory. It starts at 0 until a kernel has come to use it."""
    running = worker()
    if running is None:
        return None
    (start,) = words(_own("cuemu_dynamic_variable"), 1)
    return Range(start, int(running["launch"]["configuration"]["shared"]))


def _shared_at(address: int) -> Optional[Range]:
    dynamic = dynamic_shared()
    if dynamic is None:
        return None
    (link,) = words(_own("cuemu_shared_variables"), 1)
    while link:
        variable = _at(link, "shared_variable")
        start = int(variable["start"])
        found = dynamic if start == dynamic.start else Range(start, int(variable["size"]))
        if 0 <= address - start < found.size:
            return found
        link = int(variable["next"])
    return None


def buffer_at(address: int) -> Optional[Range]:
    """The allocation or the variable, in any of the device's memories, that holds an address."""
    return (_allocation_at(address) or _shared_at(address)) if is_loaded() else None
