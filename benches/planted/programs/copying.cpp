// A right solution: a grid and a table of fish, passed by value.
#include <algorithm>
#include <cstdio>
#include <vector>

struct Fish {
    int r, c, d;
    bool alive;
};
using Grid = std::vector<std::vector<int>>;
const int DR[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
const int DC[8] = {0, -1, -1, -1, 0, 1, 1, 1};

bool inside(int r, int c) {
    return r >= 0 && r < 4 && c >= 0 && c < 4;
}

void swim(Grid &grid, std::vector<Fish> &fish, int shark_r, int shark_c) {
    for (int n = 1; n <= 16; n++) {
        if (!fish[n].alive) continue;
        int r = fish[n].r, c = fish[n].c;
        for (int turns = 0; turns < 8; turns++) {
            int d = (fish[n].d + turns) % 8;
            int nr = r + DR[d], nc = c + DC[d];
            if (!inside(nr, nc) || (nr == shark_r && nc == shark_c)) continue;
            int other = grid[nr][nc];
            if (other != 0) {
                fish[other].r = r;
                fish[other].c = c;
            }
            grid[r][c] = other;
            grid[nr][nc] = n;
            fish[n].r = nr;
            fish[n].c = nc;
            fish[n].d = d;
            break;
        }
    }
}

int search(Grid grid, std::vector<Fish> fish, int r, int c) {
    int prey = grid[r][c], rest = 0;
    fish[prey].alive = false;
    grid[r][c] = 0;
    swim(grid, fish, r, c);
    for (int step = 1; step < 4; step++) {
        int nr = r + DR[fish[prey].d] * step, nc = c + DC[fish[prey].d] * step;
        if (inside(nr, nc) && grid[nr][nc] != 0) {
            rest = std::max(rest, search(grid, fish, nr, nc));
        }
    }
    return prey + rest;
}

int main() {
    Grid grid(4, std::vector<int>(4));
    std::vector<Fish> fish(17);
    for (int at = 0, n, d; at < 16 && scanf("%d %d", &n, &d) == 2; at++) {
        grid[at / 4][at % 4] = n;
        fish[n] = {at / 4, at % 4, d - 1, true};
    }
    printf("%d\n", search(grid, fish, 0, 0));
}
