"""A solution that keeps its state in any of several ways. The tests set the two constants."""

import copy
from collections import deque

LAYOUT = "lists"
FAULT = "none"

DR = [-1, -1, 0, 1, 1, 1, 0, -1]
DC = [0, -1, -1, -1, 0, 1, 1, 1]


class Fish:
    def __init__(self, number, way):
        self.number, self.way = number, way


def square(size, make):
    return [[make() for _ in range(size)] for _ in range(size)]


def new_sea():
    return {
        "lists": lambda: square(4, list),
        "tuples": lambda: square(6, lambda: ("wall", -1)),
        "deques": lambda: deque(map(deque, square(4, list))),
        "dict": dict,
        "objects": lambda: square(4, lambda: None),
        "two-grids": lambda: [square(4, int), square(4, int)],
        "rows-of-eight": lambda: [[0] * 8 for _ in range(4)],
        "grid-and-list": lambda: [square(4, int), [[0, 0, 0, False] for _ in range(17)]],
        "grid-and-dict": lambda: [square(4, int), {}],
        "grid-and-arrays": lambda: [square(4, int), [0] * 17, [0] * 17, [0] * 17],
        "table": lambda: [[-1, -1, -1] for _ in range(16)],
    }[LAYOUT]()


def get(sea, r, c):
    """The number and direction in a cell, with 0 for no fish."""
    if LAYOUT in ("lists", "deques"):
        return tuple(sea[r][c]) or (0, 0)
    if LAYOUT == "dict":
        return sea.get((r, c), (0, 0))
    if LAYOUT == "tuples":
        return sea[r + 1][c + 1][0] + 1, sea[r + 1][c + 1][1]
    if LAYOUT == "objects":
        return (sea[r][c].number, sea[r][c].way) if sea[r][c] else (0, 0)
    if LAYOUT == "two-grids":
        return sea[0][r][c], sea[1][r][c]
    if LAYOUT == "rows-of-eight":
        return sea[r][2 * c], sea[r][2 * c + 1] - 1
    if LAYOUT == "table":
        return next(((n + 1, f[2]) for n, f in enumerate(sea) if f[:2] == [r, c]), (0, 0))
    n = sea[0][r][c]
    return n, n and (sea[3][n] if LAYOUT == "grid-and-arrays" else sea[1][n][2])


def put(sea, r, c, n, d):
    if LAYOUT in ("lists", "deques"):
        sea[r][c] = [n, d] if n else []
    elif LAYOUT == "dict" and n:
        sea[r, c] = (n, d)
    elif LAYOUT == "dict":
        sea.pop((r, c), None)
    elif LAYOUT == "tuples":
        sea[r + 1][c + 1] = (n - 1, d)
    elif LAYOUT == "objects":
        sea[r][c] = Fish(n, d) if n else None
    elif LAYOUT == "two-grids":
        sea[0][r][c], sea[1][r][c] = n, d
    elif LAYOUT == "rows-of-eight":
        sea[r][2 * c : 2 * c + 2] = [n, d + 1]
    elif LAYOUT != "table":
        sea[0][r][c] = n
    if n and LAYOUT == "table":
        sea[n - 1] = [r, c, d]
    elif n and LAYOUT == "grid-and-arrays":
        sea[1][n], sea[2][n], sea[3][n] = r, c, d
    elif n and LAYOUT.startswith("grid-and"):
        sea[1][n] = [r, c, d, True]


def remove(sea, r, c):
    n = get(sea, r, c)[0]
    put(sea, r, c, 0, 0)
    if n and LAYOUT == "table":
        sea[n - 1] = [-1, -1, -1]
    elif n and LAYOUT == "grid-and-list":
        sea[1][n][3] = False
    elif n and LAYOUT == "grid-and-dict":
        del sea[1][n]


def swim(sea, n, shark):
    for r, c in [(r, c) for r in range(4) for c in range(4) if get(sea, r, c)[0] == n][:1]:
        old = get(sea, r, c)[1]
        for turns in range(8):
            d = (old + turns) % 8
            nr, nc = r + DR[d], c + (0 if d == 1 and FAULT == "table-typo" else DC[d])
            if 0 <= nr < 4 and 0 <= nc < 4 and (nr, nc) != shark:
                other = get(sea, nr, nc)
                put(sea, nr, nc, n, old if FAULT == "turn-not-kept" else d)
                if other[0] or FAULT != "cell-not-cleared":
                    put(sea, r, c, *other)
                return


def search(sea, r, c):
    n, d = get(sea, r, c)
    remove(sea, r, c)
    for _ in range(2 if FAULT == "moves-twice" else 1):
        for other in range(1, 16 if FAULT == "sixteen-rests" else 17):
            swim(sea, other, (r, c))
    rest = 0
    for step in range(1, 3 if FAULT == "looks-two-cells" else 4):
        nr, nc = r + DR[d] * step, c + DC[d] * step
        if FAULT == "wraps-round" and max(nr, nc) < 4:
            nr, nc = nr % 4, nc % 4
        if 0 <= nr < 4 and 0 <= nc < 4 and get(sea, nr, nc)[0]:
            branch = sea if FAULT == "no-copy" else copy.deepcopy(sea)
            if FAULT == "clears-passed-cell":
                remove(branch, nr - DR[d], nc - DC[d])
            rest = max(rest, search(branch, nr, nc))
    return n + rest


def main():
    sea = new_sea()
    for r in range(4):
        row = [int(word) for word in input().split()]
        for c in range(4):
            put(sea, r, c, row[2 * c], row[2 * c + 1] - 1)
    best = search(sea, 0, 0)
    print(best + (FAULT == "one-more" and best > 40))


main()
