"""Runs a program, and prints what each line does to its `sea`, as a report with --codes would.

It shares nothing with the watcher, and so can be its oracle.
"""

import copy
import runpy
import sys

MOST_EVENTS = 20_000
last: dict = {}
events = 0


def piece(number, direction):
    if not 1 <= number <= 16:
        return str(number)
    return f"{number}:{direction + 1 if 0 <= direction < 8 else direction}"


def trace(frame, _event, _argument):
    global events
    if frame.f_code.co_name not in ("search", "swim"):
        return None
    events += 1
    if events > MOST_EVENTS:
        sys.exit()
    sea = frame.f_locals.get("sea")
    line, old = last.get(frame, (0, None))
    for r in range(4 if old and sea != old else 0):
        for c in range(4):
            if sea[r][c] != old[r][c]:
                print(f"{line} ({r}, {c}) from {piece(*old[r][c])} to {piece(*sea[r][c])}")
                # Where no direction ever changes, a report has the numbers alone.
                print(f"{line} ({r}, {c}) from {old[r][c][0]} to {sea[r][c][0]}")
    last[frame] = (frame.f_lineno, old if sea == old else copy.deepcopy(sea))
    return trace


sys.settrace(trace)
runpy.run_path(sys.argv[1])
