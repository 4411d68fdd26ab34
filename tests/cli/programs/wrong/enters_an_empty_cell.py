# The fault: the shark also goes to empty cells (see hunt).
# Directions run from 1 to 8, and 8 is stored as 0 after a turn. That is harmless: STEP[-1] is
# right.
from copy import deepcopy

STEP = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]
SHARK = -1


def swim(sea):
    for number in range(1, 17):
        spots = [(r, c) for r in range(4) for c in range(4) if sea[r][c][0] == number]
        for r, c in spots:
            d = sea[r][c][1]
            while True:
                nr, nc = r + STEP[d - 1][0], c + STEP[d - 1][1]
                if 0 <= nr < 4 and 0 <= nc < 4 and sea[nr][nc][0] != SHARK:
                    break
                d = (d + 1) % 8
            sea[r][c], sea[nr][nc] = sea[nr][nc], [number, d]


def hunt(sea, r, c):
    meal, d = sea[r][c]
    sea[r][c] = [SHARK, d]
    swim(sea)
    best = 0
    for k in range(1, 4):
        nr, nc = r + STEP[d - 1][0] * k, c + STEP[d - 1][1] * k
        if 0 <= nr < 4 and 0 <= nc < 4:  # no test that a fish is there
            after = deepcopy(sea)
            after[r][c] = [0, 0]
            best = max(best, hunt(after, nr, nc))
    return meal + best


sea = []
for _ in range(4):
    row = list(map(int, input().split()))
    sea.append([[row[2 * c], row[2 * c + 1]] for c in range(4)])
print(hunt(sea, 0, 0))
