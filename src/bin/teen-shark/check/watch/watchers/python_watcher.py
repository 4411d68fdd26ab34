"""Runs a Python program, and writes a snapshot whenever a container in sight changes.

`snapshot.rs` gives the format. It runs in the user's interpreter, from Python 3.7 on.
"""

from __future__ import annotations

import atexit
import json
import os
import pickle
import runpy
import sys
import threading
from collections import deque
from types import FrameType
from typing import Any

SOURCE = os.environ["WATCH_SOURCE"]
MOST_BYTES = int(os.environ["WATCH_BYTES"])
MOST_FRAMES = 60
LONGEST = 40
DEEPEST = 6
FEWEST_LEAVES, MOST_LEAVES = 15, 4000
SEQUENCES = (list, tuple, deque)


class TooLargeError(Exception):
    """The value cannot be a grid, or a stack of them."""


def is_container(value: object) -> bool:
    is_own = type(value).__module__ == "__main__" and not isinstance(value, type)
    return is_own or isinstance(value, (*SEQUENCES, dict))


def encode(value: Any, leaves: list[None], depth: int = 0) -> object:
    """Nested integers, with None for anything else. It adds to `leaves` for each leaf."""
    if depth < DEEPEST and is_container(value):
        if isinstance(value, SEQUENCES):
            return [encode(item, leaves, depth + 1) for item in list(value)[:LONGEST]]
        return {
            str(key).strip("()").replace(" ", ""): encode(item, leaves, depth + 1)
            for key, item in list(fields(value).items())[:LONGEST]
            if not str(key).startswith("__")
        }
    leaves.append(None)
    if len(leaves) > MOST_LEAVES:
        raise TooLargeError
    is_number = isinstance(value, int) or (isinstance(value, str) and value.isdecimal())
    return int(value) if is_number and abs(int(value)) < 1000 else None


def fields(value: Any) -> dict[Any, Any]:
    if isinstance(value, dict):
        return value
    slots = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
    return slots or getattr(value, "__dict__", {})


def is_own_function(frame: FrameType) -> bool:
    name = frame.f_code.co_name
    return frame.f_code.co_filename == SOURCE and (name == "<module>" or name[0] != "<")


class Watcher:
    def __init__(self) -> None:
        self.log = open(os.environ["WATCH_LOG"], "w", encoding="ascii")  # noqa: SIM115
        self.ran_last: tuple[str, int | None] = ("<module>", None)
        self.written: object = None
        self.fingerprint: object = None
        # A table by fish stays in sight as it shrinks.
        self.has_been_large: set[str] = set()
        self.too_large: set[str] = set()

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        if not is_own_function(frame):
            return None
        self.look(frame)
        running = frame.f_back if event == "return" else frame
        if running is not None and event != "call" and is_own_function(running):
            self.ran_last = (running.f_code.co_name, running.f_lineno)
        return self.trace

    def containers(self, names: Any) -> dict[str, object]:
        return {
            name: value
            for name, value in names.items()
            if is_container(value) and name[:2] != "__" and name not in self.too_large
        }

    def look(self, frame: FrameType) -> None:
        own = {} if frame.f_code.co_name == "<module>" else frame.f_locals
        scopes = [self.containers(frame.f_globals), self.containers(own)]
        try:
            # Far quicker than encoding, and most lines change nothing.
            fingerprint: object = pickle.dumps(scopes)
        except Exception:  # noqa: BLE001
            fingerprint = object()
        if fingerprint != self.fingerprint:
            self.fingerprint = fingerprint
            self.write(frame, [self.encode_scope(scope) for scope in scopes])

    def encode_scope(self, scope: dict[str, object]) -> dict[str, object]:
        encoded = {}
        for name, value in scope.items():
            leaves: list[None] = []
            try:
                nested = encode(value, leaves)
            except TooLargeError:
                self.too_large.add(name)
                continue
            if len(leaves) >= FEWEST_LEAVES or name in self.has_been_large:
                self.has_been_large.add(name)
                encoded[name] = nested
        return encoded

    def write(self, frame: FrameType | None, scopes: list[dict[str, object]]) -> None:
        if scopes == self.written:
            return
        self.written = scopes
        stack: list[str] = []
        while frame is not None:
            if is_own_function(frame):
                stack.insert(0, frame.f_code.co_name)
            frame = frame.f_back
        function, line = self.ran_last
        snapshot = {
            "function": function,
            "line": line,
            "stack": stack,
            "globals": scopes[0],
            "locals": scopes[1],
        }
        print(json.dumps(snapshot, separators=(",", ":")), file=self.log, flush=True)
        if self.log.tell() > MOST_BYTES or len(stack) > MOST_FRAMES:
            os._exit(1)


def main() -> None:
    watcher = Watcher()
    atexit.register(print, "end", file=watcher.log, flush=True)
    threading.settrace(watcher.trace)
    sys.settrace(watcher.trace)
    runpy.run_path(SOURCE, run_name="__main__")


main()
