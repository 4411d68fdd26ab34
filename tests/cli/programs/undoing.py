"""A right solution: a grid and a table of fish, whose every change is undone."""

DR = [0, -1, -1, 0, 1, 1, 1, 0, -1]
DC = [0, 0, -1, -1, -1, 0, 1, 1, 1]
SHARK = -1

grid = [[0] * 4 for _ in range(4)]
place = [(0, 0)] * 17
facing = [0] * 17
alive = [True] * 17
best = 0


def exchange(r: int, c: int, nr: int, nc: int) -> None:
    grid[r][c], grid[nr][nc] = grid[nr][nc], grid[r][c]
    place[grid[r][c]] = (r, c)
    place[grid[nr][nc]] = (nr, nc)


def swim() -> list[tuple[int, int, int, int]]:
    history = []
    for fish in range(1, 17):
        if not alive[fish]:
            continue
        r, c = place[fish]
        history.append((fish, r, c, facing[fish]))
        while True:
            nr = r + DR[facing[fish]]
            nc = c + DC[facing[fish]]
            if 0 <= nr < 4 and 0 <= nc < 4 and grid[nr][nc] != SHARK:
                break
            facing[fish] = facing[fish] % 8 + 1
        exchange(r, c, nr, nc)
    return history


def search(r: int, c: int, total: int) -> None:
    global best
    prey = grid[r][c]
    alive[prey] = False
    grid[r][c] = SHARK
    best = max(best, total + prey)
    history = swim()
    grid[r][c] = 0
    nr = r + DR[facing[prey]]
    nc = c + DC[facing[prey]]
    while 0 <= nr < 4 and 0 <= nc < 4:
        if grid[nr][nc] != 0:
            search(nr, nc, total + prey)
        nr += DR[facing[prey]]
        nc += DC[facing[prey]]
    for fish, old_r, old_c, old_facing in reversed(history):
        exchange(old_r, old_c, place[fish][0], place[fish][1])
        facing[fish] = old_facing
    grid[r][c] = prey
    alive[prey] = True


for row in range(4):
    words = [int(word) for word in input().split()]
    for col in range(4):
        number = words[2 * col]
        grid[row][col] = number
        place[number] = (row, col)
        facing[number] = words[2 * col + 1]
search(0, 0, 0)
print(best)
