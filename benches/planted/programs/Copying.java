import java.util.Scanner;

/** A right solution: a grid of objects, copied for each branch. */
public class Copying {
    static final int[] DR = {-1, -1, 0, 1, 1, 1, 0, -1};
    static final int[] DC = {0, -1, -1, -1, 0, 1, 1, 1};

    static class Fish {
        int number, way;

        Fish(int number, int way) {
            this.number = number;
            this.way = way;
        }
    }

    static boolean inside(int r, int c) {
        return r >= 0 && r < 4 && c >= 0 && c < 4;
    }

    static void swim(Fish[][] sea, int n, int shark) {
        for (int at = 0; at < 16; at++) {
            int r = at / 4, c = at % 4;
            Fish fish = sea[r][c];
            if (fish == null || fish.number != n) continue;
            for (int turns = 0; turns < 8; turns++) {
                int nr = r + DR[fish.way], nc = c + DC[fish.way];
                if (inside(nr, nc) && 4 * nr + nc != shark) {
                    sea[r][c] = sea[nr][nc];
                    sea[nr][nc] = fish;
                    return;
                }
                fish.way = (fish.way + 1) % 8;
            }
        }
    }

    static int search(Fish[][] old, int r, int c) {
        Fish[][] sea = new Fish[4][4];
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                if (old[i][j] != null) sea[i][j] = new Fish(old[i][j].number, old[i][j].way);
            }
        }
        Fish prey = sea[r][c];
        sea[r][c] = null;
        for (int n = 1; n <= 16; n++) swim(sea, n, 4 * r + c);
        int rest = 0;
        for (int step = 1; step < 4; step++) {
            int nr = r + DR[prey.way] * step, nc = c + DC[prey.way] * step;
            if (inside(nr, nc) && sea[nr][nc] != null) {
                rest = Math.max(rest, search(sea, nr, nc));
            }
        }
        return prey.number + rest;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Fish[][] sea = new Fish[4][4];
        for (int at = 0; at < 16; at++) {
            sea[at / 4][at % 4] = new Fish(in.nextInt(), in.nextInt() - 1);
        }
        System.out.println(search(sea, 0, 0));
    }
}
