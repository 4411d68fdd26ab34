"""A right solution: one grid of pairs, copied for each branch."""

DR = [-1, -1, 0, 1, 1, 1, 0, -1]
DC = [0, -1, -1, -1, 0, 1, 1, 1]

Sea = list[list[list[int]]]


def find(sea: Sea, number: int) -> tuple[int, int]:
    for r in range(4):
        for c in range(4):
            if sea[r][c][0] == number:
                return r, c
    return -1, -1


def swim(sea: Sea, shark_r: int, shark_c: int) -> None:
    for number in range(1, 17):
        r, c = find(sea, number)
        if r < 0:
            continue
        d = sea[r][c][1]
        for _ in range(8):
            nr = r + DR[d]
            nc = c + DC[d]
            if 0 <= nr < 4 and 0 <= nc < 4 and (nr != shark_r or nc != shark_c):
                sea[r][c][1] = d
                sea[r][c], sea[nr][nc] = sea[nr][nc], sea[r][c]
                break
            d = (d + 1) % 8


def search(old: Sea, r: int, c: int, total: int) -> int:
    sea = [[cell[:] for cell in row] for row in old]
    total += sea[r][c][0]
    d = sea[r][c][1]
    sea[r][c][0] = 0
    swim(sea, r, c)
    best = total
    for step in range(1, 4):
        nr = r + DR[d] * step
        nc = c + DC[d] * step
        if 0 <= nr < 4 and 0 <= nc < 4 and sea[nr][nc][0] > 0:
            best = max(best, search(sea, nr, nc, total))
    return best


start = []
for _ in range(4):
    words = [int(word) for word in input().split()]
    start.append([[words[2 * c], words[2 * c + 1] - 1] for c in range(4)])
print(search(start, 0, 0, 0))
