"""Writes a snapshot of a C or C++ program whenever an array in sight changes.

`snapshot.rs` gives the format. A subclass of `Watcher` has the calls to its debugger.
"""

from __future__ import annotations

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from native_values import Decoder, Decoders, Type

SOURCE = os.environ["WATCH_SOURCE"]
STORES = set(json.loads(os.environ["WATCH_STORES"]))
LINES = sorted(STORES.union(json.loads(os.environ["WATCH_STOPS"])))
MOST_FRAMES = 60
FEWEST_LEAVES = 15
MOST_BYTES = 1 << 20


class Watcher(ABC):
    def __init__(self) -> None:
        self.log = open(os.environ["WATCH_LOG"], "w", encoding="ascii")  # noqa: SIM115
        self.snapshots_left = int(os.environ["WATCH_SNAPSHOTS"])
        self.ran: list[tuple[str, int]] = []
        # The function of the last stop, unless its line may have stored something.
        self.idle_in: str | None = None
        self.written: tuple[object, ...] = (None,)
        self.in_sight: dict[int | None, dict[str, tuple[Any, int, Decoder]]] = {}

    @abstractmethod
    def read(self, address: int, size: int) -> bytes:
        """Gives no bytes where the memory cannot be read."""

    @abstractmethod
    def frames(self) -> Iterable[tuple[str, int]]:
        """The function and line of each running call in the user's file, innermost first."""

    @abstractmethod
    def variables(self, is_global: bool) -> Iterable[tuple[str, Type, Any]]:
        """The name, type and symbol of each of the user's variables, inner blocks first."""

    @abstractmethod
    def address(self, symbol: Any) -> int:
        """Where the variable is or, for a reference, its target."""

    def scope(self, pc: int | None) -> dict[str, object]:
        """The values of the local variables at `pc`, or of the global ones."""
        if pc not in self.in_sight:
            self.in_sight[pc] = {}
            for name, declared, symbol in self.variables(pc is None):
                kind = declared.target() if declared.sort == "reference" else declared
                # The pointer `this` points to one object, as a reference does.
                single = kind._replace(sort="reference") if name == "this" else kind
                decoder = Decoders(self.read).of(single)
                if decoder.most_leaves >= FEWEST_LEAVES and not name.startswith("__"):
                    size = min(kind.size, MOST_BYTES)
                    self.in_sight[pc].setdefault(name, (symbol, size, decoder))
        return {
            name: decoder.decode(self.read(self.address(symbol), size))
            for name, (symbol, size, decoder) in self.in_sight[pc].items()
        }

    def stack(self) -> list[tuple[str, int]]:
        frames = zip(range(MOST_FRAMES + 1), self.frames())
        return [(name.partition("(")[0], line) for _, (name, line) in frames][::-1]

    def look(self, function: str, line: int, pc: int) -> bool:
        """The program is about to run `line`. This says whether it should go on."""
        if self.idle_in == function and line not in STORES:
            return True
        stack = self.stack()
        if self.idle_in != function:
            outer, own = self.scope(None), self.scope(pc)
            in_sight = (outer, own, function, len(stack))
            if in_sight != self.written and (own or outer != self.written[0]):
                self.written = in_sight
                snapshot = {"ran": self.ran, "function": stack[-1][0], "depth": len(stack)}
                snapshot.update(globals=outer, locals=own)
                print(json.dumps(snapshot, separators=(",", ":")), file=self.log, flush=True)
                self.snapshots_left -= 1
        if line in STORES:
            self.ran = stack
        self.idle_in = None if line in STORES else function
        if len(stack) > MOST_FRAMES:
            self.snapshots_left = 0
        return self.snapshots_left > 0

    def finish(self) -> None:
        if self.snapshots_left > 0:
            print("end", file=self.log, flush=True)
