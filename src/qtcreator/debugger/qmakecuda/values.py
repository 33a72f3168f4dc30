"""CUDA's values: buffers at their length, small floating-point types, vectors and Thrust's containers."""

import math
import re
import struct
from typing import Callable, Dict, Iterator, NamedTuple, Optional, Tuple

import gdb
import gdb.printing

from . import gpu, runtime

VECTOR = re.compile(r"(u?(?:char|short|int|long|longlong)|float|double)([1-4])(?:_16a|_32a)?$")
VECTOR_ELEMENTS = {
    "char": "b",
    "uchar": "B",
    "short": "h",
    "ushort": "H",
    "int": "i",
    "uint": "I",
    "long": "q",
    "ulong": "Q",
    "longlong": "q",
    "ulonglong": "Q",
    "float": "f",
    "double": "d",
}
# Thrust's inline namespace has its version in its name.
THRUST_VECTOR = re.compile(r"thrust::(\w+::)*(device_vector|host_vector|vector_base)<")
THRUST_POINTER = re.compile(r"thrust::(\w+::)*device_ptr<")


def _e4m3(data: bytes) -> float:
    exponent, fraction = data[0] >> 3 & 15, data[0] & 7
    size = math.ldexp(fraction + (8 if exponent else 0), max(exponent, 1) - 10)
    return math.nan if data[0] & 127 == 127 else -size if data[0] & 128 else size


class Real(NamedTuple):
    size: int
    digits: int  # enough to tell any two apart
    decode: Callable[[bytes], float]


HALF = Real(2, 5, lambda data: struct.unpack("<e", data)[0])
BFLOAT = Real(2, 4, lambda data: struct.unpack("<f", b"\0\0" + data)[0])
REALS: Dict[str, Real] = {
    "__half": HALF,
    "__half2": HALF,
    "__half_raw": HALF,
    "__half2_raw": HALF,
    "__nv_bfloat16": BFLOAT,
    "__nv_bfloat162": BFLOAT,
    "__nv_fp8_e4m3": Real(1, 4, _e4m3),
    "__nv_fp8_e5m2": Real(1, 5, lambda data: HALF.decode(b"\0" + data)),
}


def _spell_float(number: float) -> str:
    """In the fewest digits that give the same float back."""
    texts = (f"{number:.{digits}g}" for digits in range(6, 9))
    return next(
        (it for it in texts if struct.pack("f", float(it)) == struct.pack("f", number)),
        f"{number:.9g}",
    )


def is_numeric(name: str) -> bool:
    return name in REALS or name == "dim3" or bool(VECTOR.match(name))


def numbers(name: str, data: bytes) -> Tuple[str, ...]:
    """The components of a type that is_numeric."""
    if name in REALS:
        real = REALS[name]
        return tuple(
            f"{real.decode(data[at:at + real.size]):.{real.digits}g}"
            for at in range(0, len(data), real.size)
        )
    match = VECTOR.match("uint3" if name == "dim3" else name)
    assert match is not None
    code = VECTOR_ELEMENTS[match[1]]
    return tuple(map(_spell_float if code == "f" else repr, struct.unpack(match[2] + code, data)))


def tuple_text(components: Tuple[str, ...]) -> str:
    return components[0] if len(components) == 1 else f"({', '.join(components)})"


def _name(value: gdb.Value) -> str:
    # cuda-gdb puts an address space in front.
    return re.sub(r"^(@\w+ )+", "", value.type.strip_typedefs().tag or "")


def _bytes(value: gdb.Value) -> bytes:
    """From its members, since a value on a GPU may be in registers, and has no plain address."""
    kind = value.type.strip_typedefs()
    # In nvcc's device code, halves and bfloats are floating-point types of their own.
    if kind.code == gdb.TYPE_CODE_FLT and "bfloat" in kind.name:
        return struct.pack("<f", float(value))[2:]
    if kind.code == gdb.TYPE_CODE_FLT:
        return struct.pack({2: "e", 4: "f"}.get(kind.sizeof, "d"), float(value))
    if kind.code != gdb.TYPE_CODE_STRUCT:
        return (int(value) % (1 << 8 * kind.sizeof)).to_bytes(kind.sizeof, "little")
    return b"".join(_bytes(value[it]) for it in kind.fields() if hasattr(it, "bitpos"))


def components(value: gdb.Value) -> Optional[Tuple[str, ...]]:
    name = _name(value)
    if not is_numeric(name):
        return None
    try:
        return numbers(name, _bytes(value))
    except struct.error:  # a type of the user's own by that name
        return None


class Items(NamedTuple):
    """An array, of which nothing has been read."""

    first: gdb.Value  # a pointer
    length: int


def buffer_length(address: int, item_size: int) -> int:
    """How many items there are from an address to the end of its buffer, or 0 if it is in none."""
    try:
        found = address and (runtime.buffer_at(address) or gpu.buffer_at(address))
    except gdb.error:
        return 0
    return (found.start + found.size - address) // item_size if found and item_size else 0


def _first_pointer(value: gdb.Value) -> Optional[gdb.Value]:
    kind = value.type.strip_typedefs()
    if kind.code == gdb.TYPE_CODE_PTR:
        return value
    members = kind.fields() if kind.code == gdb.TYPE_CODE_STRUCT else ()
    found = (_first_pointer(value[it]) for it in members if hasattr(it, "bitpos"))
    return next((it for it in found if it is not None), None)


def _reachable(pointer: gdb.Value, is_on_device: bool) -> gdb.Value:
    is_remote = is_on_device and gpu.is_cuda_gdb() and not gpu.is_in_kernel()
    return gpu.in_global_memory(pointer) if is_remote else pointer


def _buffer(pointer: gdb.Value) -> Optional[Items]:
    target = pointer.type.strip_typedefs().target().strip_typedefs()
    if target.code in (gdb.TYPE_CODE_VOID, gdb.TYPE_CODE_FUNC):
        return None
    length = buffer_length(int(pointer), target.sizeof)
    return Items(_reachable(pointer, True), length) if length else None


def _dynamic_shared(reference: gdb.Value) -> Optional[Items]:
    """An extern __shared__ array is a reference to an array of no size, and null until it is bound."""
    array = reference.type.strip_typedefs().target().strip_typedefs()
    memory = runtime.dynamic_shared() if array.code == gdb.TYPE_CODE_ARRAY else None
    if memory is None or array.sizeof or not array.target().sizeof:
        return None
    if int(reference.referenced_value().address) not in (0, memory.start):
        return None
    return Items(
        gdb.Value(memory.start).cast(array.target().pointer()), memory.size // array.target().sizeof
    )


def items(value: gdb.Value) -> Optional[Items]:
    """What a device pointer, an extern __shared__ array or one of Thrust's containers holds."""
    kind = value.type.strip_typedefs()
    if kind.code == gdb.TYPE_CODE_PTR:
        return _buffer(value)
    if kind.code == gdb.TYPE_CODE_REF:
        return _dynamic_shared(value)
    if THRUST_POINTER.match(_name(value)):
        pointer = _first_pointer(value)
        if pointer is not None:
            return _buffer(pointer) or Items(pointer, 0)
    if THRUST_VECTOR.match(_name(value)):
        pointer = _first_pointer(value["m_storage"]["m_begin"])
        if pointer is not None:
            return Items(
                _reachable(pointer, "host_vector<" not in _name(value)), int(value["m_size"])
            )
    return None


def summary(value: gdb.Value) -> str:
    """On one line, with no buffer opened."""
    if value.type.strip_typedefs().code == gdb.TYPE_CODE_REF:
        value = value.referenced_value()
    parts = components(value)
    if parts is not None:
        return tuple_text(parts)
    if value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR:
        return hex(int(value))
    return value.format_string(
        max_elements=8, max_depth=2, pretty_structs=False, pretty_arrays=False
    )


class _Text:
    def __init__(self, text: str) -> None:
        self._text = text

    def to_string(self) -> str:
        return self._text


class _Array(_Text):
    # The buffers that a buffer points to stay closed, or a linked list would be printed without end.
    is_open = False

    def __init__(self, text: str, array: Items) -> None:
        super().__init__(text)
        self._array = array

    def display_hint(self) -> str:
        return "array"

    def children(self) -> Iterator[Tuple[str, gdb.Value]]:
        _Array.is_open = True
        try:
            for index in range(self._array.length):
                yield f"[{index}]", (self._array.first + index).dereference()
        finally:
            _Array.is_open = False


class _Printers(gdb.printing.PrettyPrinter):
    def __call__(self, value: gdb.Value) -> Optional[_Text]:
        try:
            return self._choose(value)
        except gdb.error:  # gdb then says itself what it cannot read
            return None

    def _choose(self, value: gdb.Value) -> Optional[_Text]:
        parts = components(value)
        if parts is not None:
            members = ", ".join(f"{name} = {it}" for name, it in zip("xyzw", parts))
            return _Text(
                parts[0] if _name(value) in REALS and len(parts) == 1 else f"{{{members}}}"
            )
        array = items(value)
        if array is None:
            return None
        text = f"{int(array.first):#x} [{array.length}]"
        if _Array.is_open or not array.length:
            return _Text(text)
        array.first.dereference().fetch_lazy()
        return _Array(text, array)


def install() -> None:
    gdb.printing.register_pretty_printer(None, _Printers("qmake-cuda", subprinters=[]))
