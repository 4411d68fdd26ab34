"""Runs a C or C++ program in lldb, for `native_watcher`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

import lldb  # type: ignore[import-not-found]
from native_values import Type
from native_watcher import LINES, SOURCE, Watcher

SORTS = {
    lldb.eTypeClassBuiltin: "number",
    lldb.eTypeClassEnumeration: "number",
    lldb.eTypeClassArray: "array",
    lldb.eTypeClassPointer: "pointer",
    lldb.eTypeClassReference: "reference",
    lldb.eTypeClassStruct: "record",
    lldb.eTypeClassClass: "record",
}


def type_of(named: Any) -> Type:
    kind = named.GetCanonicalType().GetUnqualifiedType()
    is_other = kind.GetName() in ("void", "float", "double")
    sort = "other" if is_other else SORTS.get(kind.GetTypeClass(), "other")

    def target() -> Type:
        return type_of(kind.GetArrayElementType() if sort == "array" else kind.GetPointeeType())

    def fields() -> list[tuple[str, int, Type]]:
        bases = [("", it) for it in kind.bases]
        own = [(it.name or "", it) for it in kind.fields if not it.is_bitfield]
        return [(name, it.byte_offset, type_of(it.type)) for name, it in bases + own]

    def argument(index: int) -> Type:
        return type_of(kind.GetTemplateArgumentType(index))

    return Type(sort, kind.GetName() or "", kind.GetByteSize(), target, argument, fields)


def address_of(value: Any) -> int:
    is_reference = value.type.IsReferenceType()
    return int(value.GetValueAsUnsigned() if is_reference else value.GetLoadAddress())


def name_of(frame: Any) -> str:
    return str(frame.GetFunctionName() or "?").lstrip(":")


class LldbWatcher(Watcher):
    frame: Any

    def read(self, address: int, size: int) -> bytes:
        if size <= 0 or address <= 0:
            return b""
        return self.frame.thread.process.ReadMemory(address, size, lldb.SBError()) or b""

    def frames(self) -> Iterator[tuple[str, int]]:
        for frame in self.frame.thread:
            if frame.line_entry.file.basename == SOURCE:
                yield name_of(frame), frame.line_entry.line

    def variables(self, is_global: bool) -> Iterator[tuple[str, Type, Any]]:
        found = self.frame.GetVariables(not is_global, not is_global, is_global, not is_global)
        for it in reversed(list(found)):
            if it.GetDeclaration().file.basename == SOURCE:
                # A value dies with its frame, so a global is kept by address and a local by name.
                symbol = address_of(it) if is_global else it.name
                yield it.name.lstrip(":"), type_of(it.type), symbol

    def address(self, symbol: Any) -> int:
        return symbol if isinstance(symbol, int) else address_of(self.frame.FindVariable(symbol))


def __lldb_init_module(debugger: Any, _: object) -> None:
    debugger.SetAsync(False)
    target, watcher = debugger.GetSelectedTarget(), LldbWatcher()
    for line in LINES:
        stop = target.BreakpointCreateByLocation(SOURCE, line)
        for place in stop:
            # A line with no code would stop the next one twice.
            place.SetEnabled(place.GetAddress().line_entry.line == line)
    launch, error = lldb.SBLaunchInfo([]), lldb.SBError()
    launch.SetLaunchFlags(0)
    launch.SetWorkingDirectory(os.getcwd())
    launch.AddOpenFileAction(0, os.environ["WATCH_INPUT"], True, False)
    process = target.Launch(launch, error)
    if error.Fail():
        raise RuntimeError(error.GetCString())
    while process.GetSelectedThread().GetStopReason() == lldb.eStopReasonBreakpoint:
        frame = watcher.frame = process.GetSelectedThread().GetFrameAtIndex(0)
        if not watcher.look(name_of(frame), frame.line_entry.line, frame.pc):
            break
        process.Continue()
    process.Kill()
    watcher.finish()
