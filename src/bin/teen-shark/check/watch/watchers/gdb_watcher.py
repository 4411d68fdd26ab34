"""Runs a C or C++ program in gdb, and writes a snapshot whenever an array in sight changes.

`snapshot.rs` gives the format. Memory is read in blocks, since gdb's own values are slow.
"""

from __future__ import annotations

import json
import os
import sys
from typing import TYPE_CHECKING

import gdb

if TYPE_CHECKING:
    from collections.abc import Callable

    # From a value's bytes to nested integers.
    Decoder = Callable[[bytes], object]

SOURCE = os.environ["WATCH_SOURCE"]
MOST_BYTES = int(os.environ["WATCH_BYTES"])
STORES = set(json.loads(os.environ["WATCH_STORES"]))
STOPS = set(json.loads(os.environ["WATCH_STOPS"]))
MOST_FRAMES = 60
# A pointer does not say how many it points to: enough for a table by fish.
POINTED_TO = 18
LONGEST = 34
DEEPEST = 6
FEWEST_LEAVES, MOST_LEAVES = 15, 8000
INTEGERS = (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_BOOL, gdb.TYPE_CODE_CHAR, gdb.TYPE_CODE_ENUM)
REFERENCES = (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)
PLAIN_TEMPLATES = ("std::pair<", "std::array<", "std::tuple<", "std::_Tuple", "std::_Head")


def number(data: bytes) -> int:
    return int.from_bytes(data, sys.byteorder, signed=True)


def read(address: int, size: int) -> bytes:
    try:
        return bytes(gdb.selected_inferior().read_memory(address, size))
    except (gdb.error, OverflowError, ValueError):
        return b""


def small_number(data: bytes) -> object:
    value = number(data)
    return value if data and abs(value) < 1000 else None


def nothing(_: bytes) -> object:
    return None


def decoder(kind: gdb.Type, depth: int = 0) -> tuple[Decoder, int]:
    """How to read a value of this type, and the most leaves that it can have."""
    kind = kind.strip_typedefs().unqualified()
    name = kind.name or ""
    if kind.code in INTEGERS:
        return small_number, 1
    if depth >= DEEPEST:
        return nothing, 0
    if kind.code == gdb.TYPE_CODE_ARRAY:
        return row_of(kind.target(), min(kind.range()[1] + 1, LONGEST), depth)
    if kind.code == gdb.TYPE_CODE_PTR or kind.code in REFERENCES:
        return pointer_to(kind.target().strip_typedefs(), kind.code in REFERENCES, depth)
    if kind.code != gdb.TYPE_CODE_STRUCT:
        return nothing, 0
    if name.startswith("std::") and "::vector<" in name.partition("<")[0] + "<":
        return vector_of(kind.template_argument(0), depth)
    if name.startswith("std::") and not name.startswith(PLAIN_TEMPLATES):
        return nothing, 0
    return record_of(kind, depth)


def row_of(item: gdb.Type, count: int, depth: int) -> tuple[Decoder, int]:
    decode, leaves = decoder(item, depth + 1)
    size = item.sizeof
    if leaves == 0 or size == 0:
        return nothing, 0
    count = min(count, max(MOST_LEAVES // leaves, 4))

    def decode_row(data: bytes) -> object:
        starts = range(0, min(len(data), count * size), size)
        return [decode(data[at : at + size]) for at in starts]

    return decode_row, count * leaves


def pointer_to(item: gdb.Type, is_single: bool, depth: int) -> tuple[Decoder, int]:
    decode, leaves = decoder(item, depth + 1)
    count = 1
    if not is_single and item.code != gdb.TYPE_CODE_VOID:
        # What is a whole grid already has at most its twin behind it.
        is_grid = item.sizeof >= 64 and item.code == gdb.TYPE_CODE_ARRAY
        count = 6 if is_grid else 1 if item.sizeof > 128 else POINTED_TO
        decode, leaves = row_of(item, count, depth)
    size = count * item.sizeof
    return (lambda data: decode(read(number(data), size))), leaves


def vector_of(item: gdb.Type, depth: int) -> tuple[Decoder, int]:
    if item.code == gdb.TYPE_CODE_BOOL:
        return nothing, 0
    decode, leaves = row_of(item, POINTED_TO, depth)
    most = POINTED_TO * item.sizeof

    def decode_vector(data: bytes) -> object:
        # It is three pointers: to its start, its end and the end of its room.
        word = len(data) // 3
        start, end = number(data[:word]), number(data[word : 2 * word])
        return decode(read(start, min(end - start, most)) if start < end else b"")

    return decode_vector, leaves


def record_of(kind: gdb.Type, depth: int) -> tuple[Decoder, int]:
    parts: list[tuple[str, int, int, Decoder]] = []
    leaves = 0
    for field in kind.fields():
        # A static field has no place in the record.
        bit = getattr(field, "bitpos", None)
        if field.type is None or bit is None or field.bitsize:
            continue
        decode, count = decoder(field.type, depth if field.is_base_class else depth + 1)
        if count:
            parts.append((field.name or "", bit // 8, bit // 8 + field.type.sizeof, decode))
            leaves += count
    if len(parts) == 1:
        _, start, end, only = parts[0]
        return (lambda data: only(data[start:end])), leaves
    return (lambda data: {name: to(data[a:b]) for name, a, b, to in parts}), leaves


def variables(blocks: list[gdb.Block]) -> dict[str, tuple[gdb.Symbol, Decoder]]:
    """The user's own that are large enough to hold a grid. Inner blocks come first, and win."""
    found: dict[str, tuple[gdb.Symbol, Decoder]] = {}
    for symbol in (symbol for block in blocks for symbol in block):
        is_own = symbol.symtab is not None and symbol.symtab.filename.endswith(SOURCE)
        if (symbol.is_variable or symbol.is_argument) and is_own and symbol.type is not None:
            is_this = symbol.name == "this"
            decode, leaves = decoder(symbol.type.target().reference() if is_this else symbol.type)
            if leaves >= FEWEST_LEAVES and not symbol.name.startswith("__"):
                found.setdefault(symbol.name, (symbol, decode))
    return found


def name_of(frame: gdb.Frame) -> str:
    return (frame.name() or "?").partition("(")[0]


class Watcher:
    def __init__(self) -> None:
        self.log = open(os.environ["WATCH_LOG"], "w", encoding="ascii")  # noqa: SIM115
        self.ran_last: tuple[str, int | None] = ("main", None)
        self.written: object = None
        self.in_sight: dict[int, list[dict[str, tuple[gdb.Symbol, Decoder]]]] = {}
        self.globals: dict[str, tuple[gdb.Symbol, Decoder]] | None = None
        self.is_cut_short = False

    def scopes(self, frame: gdb.Frame) -> list[dict[str, tuple[gdb.Symbol, Decoder]]]:
        if frame.pc() not in self.in_sight:
            blocks = [frame.block()]
            while blocks[-1].function is None and blocks[-1].superblock is not None:
                blocks.append(blocks[-1].superblock)
            if self.globals is None:
                outer = [blocks[0].global_block, blocks[0].static_block]
                self.globals = variables([block for block in outer if block is not None])
            self.in_sight[frame.pc()] = [self.globals, variables(blocks)]
        return self.in_sight[frame.pc()]

    def look(self, line: int) -> None:
        frame = gdb.selected_frame()
        scopes: list[dict[str, object]] = [{}, {}]
        for scope, symbols in zip(scopes, self.scopes(frame)):
            for name, (symbol, decode) in symbols.items():
                scope[name] = decode(bytes_of(symbol, frame))
        if scopes != self.written:
            self.written = scopes
            self.write(frame, scopes)
        self.ran_last = (name_of(frame), line if line in STORES else None)

    def write(self, frame: gdb.Frame | None, scopes: list[dict[str, object]]) -> None:
        stack: list[str] = []
        while frame is not None and len(stack) <= MOST_FRAMES:
            stack.insert(0, name_of(frame))
            frame = frame.older()
        function, line = self.ran_last
        snapshot = {
            "function": function,
            "line": line,
            "stack": stack,
            "globals": scopes[0],
            "locals": scopes[1],
        }
        print(json.dumps(snapshot, separators=(",", ":")), file=self.log, flush=True)
        self.is_cut_short = self.log.tell() > MOST_BYTES or len(stack) > MOST_FRAMES


def bytes_of(symbol: gdb.Symbol, frame: gdb.Frame) -> bytes:
    try:
        value = symbol.value(frame)
        if value.type.strip_typedefs().code in REFERENCES:
            return int(value.referenced_value().address or 0).to_bytes(8, sys.byteorder)
        return read(int(value.address or 0), min(value.type.sizeof, 1 << 20))
    except (gdb.error, TypeError):
        return b""


class Stop(gdb.Breakpoint):
    def __init__(self, watcher: Watcher, line: int) -> None:
        super().__init__(f"{SOURCE}:{line}", internal=True)
        self.watcher, self.line = watcher, line

    def stop(self) -> bool:
        self.watcher.look(self.line)
        return self.watcher.is_cut_short


def main() -> None:
    watcher = Watcher()
    for setting in ("startup-with-shell off", "breakpoint always-inserted on"):
        try:
            gdb.execute(f"set {setting}")
        except gdb.error:
            continue
    start = gdb.decode_line("main")[1]
    with_code = start[0].symtab.linetable().source_lines() if start else []
    for line in sorted((STORES | STOPS).intersection(with_code)):
        Stop(watcher, line)
    gdb.execute("run")
    if not watcher.is_cut_short:
        print("end", file=watcher.log, flush=True)


main()
