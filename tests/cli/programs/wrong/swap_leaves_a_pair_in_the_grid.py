# A swap stores the target's coordinates, not its fish, so the first step loses a fish; later it
# crashes.
STEP = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]


class Swimmer:
    def __init__(self, who, way):
        self.who, self.way = who, way


def aim(a, b):
    p, q = a + STEP[pond[a][b].way][0], b + STEP[pond[a][b].way][1]
    if 0 <= p < 4 and 0 <= q < 4 and pond[p][q].who != -1:
        return (p, q)
    return aim(a, b)  # BUG: tries again without turning


lines = [list(map(int, input().split())) for _ in range(4)]
pond = [[Swimmer(line[k], line[k + 1] - 1) for k in (0, 2, 4, 6)] for line in lines]
home = {pond[a][b].who: (a, b) for a in range(4) for b in range(4)}
meal = pond[0][0].who
del home[meal]
pond[0][0].who = -1
for who in sorted(home):
    a, b = home[who]
    me = pond[a][b]
    goal = aim(a, b)
    pond[goal[0]][goal[1]] = me
    pond[a][b] = goal  # BUG: should be the fish that was at goal
print(meal)
