# The fault: exchange() gives each fish back the place it came from, so `where` goes stale.
from copy import deepcopy

STEP = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]


def exchange(sea, where, a, b):
    sea[a[0]][a[1]], sea[b[0]][b[1]] = sea[b[0]][b[1]], sea[a[0]][a[1]]
    where[sea[a[0]][a[1]][0]] = b  # should be a
    where[sea[b[0]][b[1]][0]] = a  # should be b


def swim(sea, where, shark):
    for number in range(1, 17):
        if where[number] is None:
            continue
        r, c = where[number]
        while True:
            d = sea[r][c][1]
            nr, nc = r + STEP[d][0], c + STEP[d][1]
            if 0 <= nr < 4 and 0 <= nc < 4 and (nr, nc) != shark:
                break
            sea[r][c][1] = (d + 1) % 8
        exchange(sea, where, (r, c), (nr, nc))


def hunt(sea, where, r, c):
    sea, where = deepcopy(sea), where[:]
    meal, d = sea[r][c]
    sea[r][c] = [0, 0]
    where[meal] = None
    swim(sea, where, (r, c))
    best = 0
    for k in range(1, 4):
        nr, nc = r + STEP[d][0] * k, c + STEP[d][1] * k
        if 0 <= nr < 4 and 0 <= nc < 4 and sea[nr][nc][0]:
            best = max(best, hunt(sea, where, nr, nc))
    return meal + best


sea = []
where: list = [None] * 17
for r in range(4):
    row = list(map(int, input().split()))
    sea.append([[row[2 * c], row[2 * c + 1] - 1] for c in range(4)])
    for c in range(4):
        where[row[2 * c]] = (r, c)
print(hunt(sea, where, 0, 0))
