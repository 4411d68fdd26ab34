/* A solution that passes its arrays down, as pointers. The tests set the macro. */
#include <stdio.h>
#include <string.h>

#define FAULT "none"
#define HAS(fault) (strcmp(FAULT, fault) == 0)

typedef struct {
    int r, c, d, is_eaten;
} Fish;

static const int DR[9] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
static const int DC[9] = {0, 0, -1, -1, -1, 0, 1, 1, 1};

/* An eaten fish stays on the grid, and is swapped like any other. */
static void swim(int grid[][4], Fish *fish, int n, int shark) {
    int r = fish[n].r, c = fish[n].c;
    for (;;) {
        int nr = r + DR[fish[n].d], nc = c + DC[fish[n].d];
        if (nr >= 0 && nr < 4 && nc >= 0 && nc < 4 && grid[nr][nc] != shark) {
            int other = grid[nr][nc];
            grid[r][c] = other;
            grid[nr][nc] = n;
            fish[n].r = nr, fish[n].c = nc;
            if (!HAS("displaced-not-updated")) fish[other].r = r, fish[other].c = c;
            return;
        }
        fish[n].d = fish[n].d % 8 + 1;
        while (HAS("hangs") && fish[n].d == 1) continue;
    }
}

static int search(int old_grid[][4], Fish *old_fish, int prey) {
    int grid[4][4], rest = 0;
    Fish fish[17];
    memcpy(grid, old_grid, sizeof grid);
    memcpy(fish, old_fish, sizeof fish);
    fish[prey].is_eaten = 1;
    if (HAS("no-copy")) old_fish[prey].is_eaten = 1;
    for (int n = 1; n <= 16; n++) {
        if (!fish[n].is_eaten) swim(grid, fish, n, prey);
    }
    for (int step = 1; step < (HAS("looks-two-cells") ? 3 : 4); step++) {
        int r = fish[prey].r + DR[fish[prey].d] * step, c = fish[prey].c + DC[fish[prey].d] * step;
        if (HAS("wraps-round") && step == 1) r = (r + 4) % 4, c = (c + 4) % 4;
        if (r >= 0 && r < 4 && c >= 0 && c < 4 && !fish[grid[r][c]].is_eaten) {
            int sum = search(grid, fish, grid[r][c]);
            rest = sum > rest ? sum : rest;
        }
    }
    return prey + rest;
}

int main(void) {
    int grid[4][4], n, d;
    Fish fish[17] = {{0, 0, 0, 0}};
    for (int at = 0; at < 16 && scanf("%d %d", &n, &d) == 2; at++) {
        grid[at / 4][at % 4] = n;
        fish[n] = (Fish){at / 4, at % 4, d, 0};
    }
    printf("%d\n", search(grid, fish, grid[0][0]));
    return 0;
}
