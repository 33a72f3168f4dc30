"""CUDA in Qt Creator's Locals and Stack.

Qt Creator reads a program through a Python object, theDumper, that it makes in gdb. Its table of
dumpers takes CUDA's types. For the rest it has no interface, so some of its methods are wrapped.
"""

import contextlib
import functools
import itertools
import struct
import sys
from typing import Any, Callable, Dict, Iterator, List, Optional, Sequence

import gdb

from . import commands, frames, gpu, runtime, threads, values
from .focus import focus
from .threads import Block, index_of, spell

Dumper = Any  # Qt Creator's class
Put = Callable[[], None]

EDITABLE = {"threadIdx": "thread", "blockIdx": "block"}
THRUST_TYPES = r"thrust__(\w+__)?(device_vector|host_vector|vector_base|device_ptr)$"
FIRST_ITEMS = 1000  # of a buffer, where Qt Creator does not say how many it wants


class Row:
    """Stands among Qt Creator's values for one that is written here."""

    def __init__(self, name: str, put: Put) -> None:
        self.name = name
        self.put = put


class Views:
    def __init__(self, dumper: Dumper) -> None:
        self.d = dumper
        self.module = sys.modules["dumper"]

    # Writing rows.

    def put_text(self, text: str, kind: str = " ") -> None:
        self.d.putValue(self.d.hexencode(text), "utf8:1:0")
        self.d.putType(kind)

    def put_leaf(self, text: str) -> None:
        self.put_text(text)
        self.d.putField("editable", "false")
        self.d.putNumChild(0)

    def put_children(self, count: int, child: Callable[[int], Row]) -> None:
        d = self.d
        d.putNumChild(count)
        if not count or not d.isExpanded():
            return
        limit = d.maxArrayCount() if hasattr(d, "maxArrayCount") else FIRST_ITEMS
        with self.module.Children(d, count, maxNumChild=limit):
            for index in d.childRange():
                row = child(index)
                with self.module.SubItem(d, index):
                    if row.name:
                        d.putField("name", row.name.replace("\\", "\\\\").replace('"', '\\"'))
                    row.put()

    def put_rows(self, rows: Sequence[Row]) -> None:
        self.put_children(len(rows), rows.__getitem__)

    def text_row(self, name: str, text: str) -> Row:
        return Row(name, lambda: self.put_leaf(text))

    def native_row(self, name: str, value: gdb.Value) -> Row:
        return Row(name, lambda: self.put_native(value))

    def put_items(self, array: values.Items) -> None:
        self.d.putItemCount(array.length)
        if gpu.is_cuda_gdb():
            self.put_children(
                array.length, lambda index: self.native_row("", (array.first + index).dereference())
            )
        else:
            item = self.d.fromNativeValue(array.first.dereference())
            self.d.putPlotData(int(array.first), array.length, item.type)

    def put_native(self, value: gdb.Value) -> None:
        """Through gdb's values. Qt Creator reads memory by address, and a GPU has several memories."""
        name = str(value.type)
        if value.type.strip_typedefs().code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
            value = value.referenced_value()
        kind = value.type.strip_typedefs()
        self.d.putType(name)
        if value.is_optimized_out:
            self.d.putSpecialValue("optimizedout")
            self.d.putNumChild(0)
            return
        array = values.items(value)
        if array is not None:
            self.put_items(array)
        elif kind.code == gdb.TYPE_CODE_ARRAY:
            count = kind.range()[1] + 1
            self.d.putItemCount(count)
            self.put_children(count, lambda index: self.native_row("", value[index]))
        elif kind.code in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION):
            parts = values.components(value)
            self.put_text(values.tuple_text(parts) if parts else "", name)
            members = [it for it in kind.fields() if hasattr(it, "bitpos")]
            self.put_rows([self.native_row(it.name or "", value[it]) for it in members])
        else:
            self.put_text(values.summary(value), name)
            is_followed = (
                kind.code == gdb.TYPE_CODE_PTR
                and int(value)
                and kind.target().strip_typedefs().code != gdb.TYPE_CODE_VOID
            )
            self.put_rows([self.native_row("*", value.dereference())] if is_followed else [])

    # The rows of a kernel.

    def put_index(self, name: str, text: str) -> None:
        self.put_text(text, "uint3" if name in EDITABLE else "dim3")
        self.d.putField("exp", name)
        self.d.putField("editable", "true" if name in EDITABLE else "false")
        self.d.putNumChild(0)

    def index_row(self, name: str, index: runtime.Triple) -> Row:
        return Row(name, lambda: self.put_index(name, values.tuple_text(tuple(map(str, index)))))

    def put_threads(self, block: Block) -> None:
        self.put_text(f"<{block.count} threads>")
        self.d.putField("editable", "false")
        if not self.d.isExpanded():
            self.d.putNumChild(1)
            return
        rows = []
        for first, last, state in block.groups():
            name = " to ".join(spell(index_of(it, block.size)) for it in sorted({first, last}))
            rows.append(self.text_row(name, str(state)))
        self.put_rows(rows)

    def put_warp(self, block: Block) -> None:
        """Each local, and each entry of Expressions, across the lanes."""
        self.put_text(f"<warp {block.current // runtime.WARP_SIZE}>")
        self.d.putField("editable", "false")
        if not self.d.isExpanded():
            self.d.putNumChild(1)
            return
        watched = [
            self.d.hexdecode(it["exp"])
            for it in self.d.watchers
            if it["iname"].startswith("watch.")
        ]
        expressions = list(dict.fromkeys(_own_variables() + watched))
        lanes = block.across_warp(expressions)
        own = next(it.state for it in lanes if it.thread == block.current)

        def lane_row(lane: threads.Lane, expression: str) -> Row:
            place = f"  [line {lane.state.line}]" if lane.state.is_apart_from(own) else ""
            name = spell(index_of(lane.thread, block.size))
            return self.text_row(name, lane.text(expression) + place)

        def put(expression: str) -> None:
            self.put_text(", ".join(it.text(expression) for it in lanes))
            self.d.putField("editable", "false")
            self.put_rows([lane_row(it, expression) for it in lanes])

        self.put_rows([Row(it, functools.partial(put, it)) for it in expressions])

    def kernel_rows(self) -> List[Row]:
        note = [self.text_row("[note]", focus.note)] if focus.note else []
        if gpu.is_in_kernel():
            focus.note = ""
            return note + [
                self.index_row(name, runtime.triple(gdb.parse_and_eval(name)))
                for name in ("threadIdx", "blockIdx", "blockDim", "gridDim")
            ]
        block = threads.current_block()
        if block is None:
            return []
        rows = note + [
            self.index_row("blockIdx", index_of(block.number, block.grid_size)),
            self.index_row("blockDim", block.size),
            self.index_row("gridDim", block.grid_size),
        ]
        if block.current < block.count:
            rows.append(self.index_row("threadIdx", index_of(block.current, block.size)))
        if block.can_step:
            rows += [
                Row("[block]", functools.partial(self.put_threads, block)),
                Row("[warp]", functools.partial(self.put_warp, block)),
            ]
        return rows

    # Dumpers.

    def native_type(self, kind: Any) -> Any:
        # gdb does not find all types by name. Later releases of Qt Creator keep those they have met.
        if hasattr(self.d, "type_nativetype"):
            return self.d.type_nativetype(kind.typeid)
        return self.d.lookupNativeType(kind.name)

    def dump_numeric(self, d: Dumper, value: Any) -> None:
        name = value.type.name.rpartition(" ")[2]
        try:
            parts = values.numbers(name, bytes(value.data()))
        except struct.error:  # a type of the user's own by that name
            parts = ()
        d.putPlainChildren(value)
        if parts:
            d.putValue(values.tuple_text(parts), priority=1)

    def dump_thrust(self, d: Dumper, value: Any) -> None:
        kind = self.native_type(value.type)
        array = None
        if kind is not None:
            array = values.items(gdb.Value(value.address()).cast(kind.pointer()).dereference())
        if array is None:
            d.putPlainChildren(value)
        else:
            self.put_items(array)

    # Qt Creator's methods. Each takes the original first.

    def fetchVariables(self, original: Callable[..., None], arguments: Dict[str, Any]) -> None:
        with _frame_of_row():
            original(arguments)

    def listLocals(self, original: Callable[..., List[Any]], only: Optional[str]) -> List[Any]:
        # Qt Creator asks after each edit, and so also while the focus is on its way.
        if not _is_stopped():
            return []
        block = threads.current_block()
        if block is not None and frames.is_emulators(gdb.selected_frame(), True):
            return []
        variables = original(only)
        for index, variable in enumerate(variables if block is not None else ()):
            native = getattr(variable, "nativeValue", None)
            if native is not None and native.type.strip_typedefs().code == gdb.TYPE_CODE_REF:
                array = values.items(native)
                if array is not None:
                    variables[index] = self.shared_row(variable.name, array)
        return variables + [it for it in self.kernel_rows() if only in (None, it.name)]

    def shared_row(self, name: str, array: values.Items) -> Row:
        def put() -> None:
            self.d.putType(f"{array.first.type.target()}[]")
            self.put_items(array)

        return Row(name, put)

    def fromNativeValue(self, original: Callable[..., Any], value: gdb.Value) -> Any:
        return self.native_row("", value) if gpu.is_in_kernel() else original(value)

    def putItem(self, original: Callable[..., None], value: Any) -> None:
        if isinstance(value, Row):
            value.put()
        else:
            original(value)

    def putFormattedPointer(self, original: Callable[..., None], value: Any) -> None:
        d = self.d
        address, item = value.pointer(), value.type.target()
        is_automatic = not d.currentItemFormat(value.type.name) and not d.currentIName.endswith(
            ".this"
        )
        length = 0
        if is_automatic and values.buffer_length(address, 1) and item.name != "void":
            length = values.buffer_length(address, item.size())
        if not length:
            original(value)
            return
        d.putType(value.type.name)
        d.putAddress(address)
        if gpu.is_cuda_gdb():
            pointer = gdb.Value(address).cast(self.native_type(item).pointer())
            self.put_items(values.Items(gpu.in_global_memory(pointer), length))
        else:
            d.putItemCount(length)
            d.putPlotData(address, length, item)

    def assignValue(self, original: Callable[..., None], arguments: Dict[str, str]) -> None:
        """A new value for threadIdx or blockIdx goes to that thread."""
        kind = EDITABLE.get(self.d.hexdecode(arguments["expr"]))
        text = self.d.hexdecode(arguments["value"])
        if kind is not None and gpu.is_in_kernel():
            try:
                gdb.execute(f"cuda {kind} {text.replace(' ', '')}")
            except gdb.error as refusal:
                focus.note = str(refusal)
        elif kind is not None and threads.current_block() is not None:
            # Qt Creator expects the answer to this command before the program runs.
            gdb.post_event(lambda: _go_to(kind, text))
        else:
            with _frame_of_row():
                original(arguments)

    def fetchStack(self, original: Callable[..., None], arguments: Dict[str, str]) -> None:
        if not _hides_frames():
            original(arguments)
            return
        limit = int(arguments["limit"])
        shown = list(itertools.islice(frames.visible(frames.stack()), limit if limit > 0 else None))
        records = [
            _frame_record(
                row, it.pc(), frames.name_of(it), it.find_sal().symtab, it.find_sal().line
            )
            for row, it in enumerate(shown)
        ]
        place = frames.launch()
        if place is not None and len(shown) != limit:
            records.append(
                _frame_record(
                    len(shown), 0, "launched from " + place.function, place.symtab, place.line
                )
            )
        self.d.reportResult(f"stack={{frames=[{','.join(records)}]}}", arguments)

    def wrap(self, name: str) -> None:
        original, own = getattr(self.d, name), getattr(self, name)
        setattr(self.d, name, lambda *arguments: own(original, *arguments))


def _is_stopped() -> bool:
    thread = gdb.selected_thread()
    return thread is not None and thread.is_stopped()


def _hides_frames() -> bool:
    return (
        runtime.is_loaded()
        and _is_stopped()
        and (threads.current_block() is not None or frames.is_emulators(gdb.newest_frame(), False))
    )


@contextlib.contextmanager
def _frame_of_row() -> Iterator[None]:
    """Qt Creator selects a frame by its row in Stack, as if none had been left out."""
    if not _hides_frames():
        yield
        return
    row = gdb.selected_frame().level()
    shown = list(itertools.islice(frames.visible(frames.stack()), row + 1))
    (shown[row] if row < len(shown) else shown[-1].older()).select()
    try:
        yield
    finally:
        frames.select(row)


def _frame_record(
    level: int, pc: int, function: str, symtab: Optional[gdb.Symtab], line: int
) -> str:
    fields = {
        "level": level,
        "address": hex(pc),
        "function": function,
        "line": line,
        "language": "c",
        "file": symtab.fullname() if symtab else "",
        "module": symtab.objfile.filename if symtab else "",
    }
    return "frame={" + ",".join(f'{name}="{value}"' for name, value in fields.items()) + "}"


def _own_variables() -> List[str]:
    """The selected frame's locals and parameters, of which each thread has its own."""
    names: List[str] = []
    block = gdb.selected_frame().block()
    while block is not None:
        names += [
            it.name
            for it in block
            if (it.is_variable or it.is_argument)
            and it.needs_frame
            and it.type.strip_typedefs().code != gdb.TYPE_CODE_REF
        ]
        block = block.superblock if block.function is None else None
    return names


def _go_to(kind: str, text: str) -> None:
    try:
        commands.go_to({kind: text})
    except gdb.GdbError as refusal:
        focus.note = str(refusal)
    _select_first_row()


def _select_first_row() -> None:
    if _hides_frames():
        frames.select(0)


def _teach(_event: object) -> None:
    dumper = getattr(sys.modules["__main__"], "theDumper", None)
    if dumper is None:
        return
    _select_first_row()
    if not hasattr(dumper, "qmake_cuda"):
        dumper.qmake_cuda = Views(dumper)
        for name in (
            "fetchVariables",
            "listLocals",
            "fromNativeValue",
            "putItem",
            "putFormattedPointer",
            "assignValue",
            "fetchStack",
        ):
            dumper.qmake_cuda.wrap(name)
    # Reloading its own dumpers empties these.
    views = dumper.qmake_cuda
    dumper.qqDumpers.update(dict.fromkeys([*values.REALS, "dim3"], views.dump_numeric))
    dumper.qqDumpersEx[values.VECTOR.pattern] = views.dump_numeric
    dumper.qqDumpersEx[THRUST_TYPES] = views.dump_thrust


def install() -> None:
    gdb.events.stop.connect(_teach)
