"""Runs a C or C++ program in gdb, for `native_watcher`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

import gdb
from native_values import Type
from native_watcher import LINES, SOURCE, Variable, Watcher

SORTS = {
    gdb.TYPE_CODE_INT: "number",
    gdb.TYPE_CODE_BOOL: "number",
    gdb.TYPE_CODE_CHAR: "number",
    gdb.TYPE_CODE_ENUM: "number",
    gdb.TYPE_CODE_ARRAY: "array",
    gdb.TYPE_CODE_PTR: "pointer",
    gdb.TYPE_CODE_REF: "reference",
    gdb.TYPE_CODE_RVALUE_REF: "reference",
    gdb.TYPE_CODE_STRUCT: "record",
}


def type_of(named: gdb.Type) -> Type:
    kind = named.strip_typedefs().unqualified()
    sort = SORTS.get(kind.code, "other")

    def fields() -> list[tuple[str, int, Type]]:
        # A static field has no place in the record.
        return [
            ("" if it.is_base_class else it.name or "", (it.bitpos or 0) // 8, type_of(it.type))
            for it in kind.fields()
            if it.type is not None and hasattr(it, "bitpos") and not it.bitsize
        ]

    def argument(index: int) -> Type:
        return type_of(kind.template_argument(index))

    name = kind.name or ""
    return Type(sort, name, kind.sizeof or 0, lambda: type_of(kind.target()), argument, fields)


def has_variable_length(named: gdb.Type) -> bool:
    kind = named.strip_typedefs()
    sort = SORTS.get(kind.code)
    if sort == "array" and not kind.sizeof:
        return True
    return sort in ("array", "pointer") and has_variable_length(kind.target())


def is_own(file: gdb.Symtab | None) -> bool:
    return file is not None and file.filename.endswith(SOURCE)


class GdbWatcher(Watcher):
    def read(self, address: int, size: int) -> bytes:
        with suppress(gdb.error, OverflowError, ValueError):
            return bytes(gdb.selected_inferior().read_memory(address, size)) if size > 0 else b""
        return b""

    def frames(self) -> Iterator[tuple[str, int]]:
        frame: gdb.Frame | None = gdb.selected_frame()
        while frame is not None:
            place = frame.find_sal()
            if is_own(place.symtab):
                yield frame.name() or "?", place.line
            frame = frame.older()

    def variables(self, is_global: bool) -> Iterator[Variable]:
        blocks = [gdb.selected_frame().block()]
        while blocks[-1].function is None and blocks[-1].superblock is not None:
            blocks.append(blocks[-1].superblock)
        for block in [blocks[0].global_block, blocks[0].static_block] if is_global else blocks:
            for it in block or []:
                if (it.is_variable or it.is_argument) and it.type is not None and is_own(it.symtab):
                    kind = None if has_variable_length(it.type) else type_of(it.type)
                    yield Variable(it.name, kind, it)

    def kind_now(self, symbol: gdb.Symbol) -> Type | None:
        # Before the declaration has run, the length is whatever lay on the stack.
        if gdb.selected_frame().find_sal().line <= symbol.line:
            return None
        with suppress(gdb.error):
            value = symbol.value(gdb.selected_frame())
            if value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR:
                row = type_of(value.dereference().type)
                return type_of(value.type)._replace(target=lambda: row)
            return type_of(value.type)
        return None

    def address(self, symbol: gdb.Symbol) -> int:
        with suppress(gdb.error, TypeError):
            value = symbol.value(gdb.selected_frame())
            if SORTS.get(value.type.strip_typedefs().code) == "reference":
                value = value.referenced_value()
            return int(value.address or 0)
        return 0


class Stop(gdb.Breakpoint):
    def __init__(self, watcher: Watcher, line: int) -> None:
        super().__init__(f"{SOURCE}:{line}", internal=True)
        self.watcher, self.line = watcher, line
        self.error: Exception | None = None

    def stop(self) -> bool:
        try:
            frame = gdb.selected_frame()
            return not self.watcher.look(frame.name() or "?", self.line, frame.pc())
        except Exception as error:  # noqa: BLE001
            # gdb would only print it and stop, which looks like the end of the program.
            self.error = error
            return True


def main() -> None:
    watcher = GdbWatcher(gdb.lookup_type("char").pointer().sizeof)
    for setting in (
        "startup-with-shell off",
        "breakpoint always-inserted on",
        "auto-solib-add off",
    ):
        with suppress(gdb.error):
            gdb.execute(f"set {setting}")
    start = gdb.decode_line("main")[1]
    with_code = start[0].symtab.linetable().source_lines() if start else []
    stops = [Stop(watcher, line) for line in set(LINES).intersection(with_code)]
    gdb.events.cont.connect(lambda _: watcher.start())
    gdb.execute("run")
    for stop in stops:
        if stop.error:
            raise stop.error
    watcher.finish()


main()
