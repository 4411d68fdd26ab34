// A right solution: two global grids, put back from a backup after each branch.
#include <cstdio>
#include <cstring>

const int DR[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
const int DC[8] = {0, -1, -1, -1, 0, 1, 1, 1};
const int SHARK = -1;
int number[4][4], way[4][4], best;

void exchange(int &a, int &b) {
    int kept = a;
    a = b;
    b = kept;
}

void swim(int n) {
    for (int at = 0; at < 16; at++) {
        int r = at / 4, c = at % 4;
        if (number[r][c] != n) continue;
        while (true) {
            int nr = r + DR[way[r][c]], nc = c + DC[way[r][c]];
            if (nr >= 0 && nr < 4 && nc >= 0 && nc < 4 && number[nr][nc] != SHARK) {
                exchange(number[r][c], number[nr][nc]);
                exchange(way[r][c], way[nr][nc]);
                return;
            }
            way[r][c] = (way[r][c] + 1) % 8;
        }
    }
}

void search(int r, int c, int total) {
    if (total > best) best = total;
    for (int n = 1; n <= 16; n++) swim(n);
    int old_number[4][4], old_way[4][4];
    memcpy(old_number, number, sizeof number);
    memcpy(old_way, way, sizeof way);
    for (int step = 1; step <= 3; step++) {
        int nr = r + DR[way[r][c]] * step, nc = c + DC[way[r][c]] * step;
        if (nr < 0 || nr > 3 || nc < 0 || nc > 3) break;
        int prey = number[nr][nc];
        if (prey == 0) continue;
        number[r][c] = 0;
        number[nr][nc] = SHARK;
        search(nr, nc, total + prey);
        memcpy(number, old_number, sizeof number);
        memcpy(way, old_way, sizeof way);
    }
}

int main() {
    for (int r = 0; r < 4; r++) {
        for (int c = 0; c < 4; c++) {
            if (scanf("%d %d", &number[r][c], &way[r][c]) != 2) return 1;
            way[r][c] -= 1;
        }
    }
    int first = number[0][0];
    number[0][0] = SHARK;
    search(0, 0, first);
    printf("%d\n", best);
}
