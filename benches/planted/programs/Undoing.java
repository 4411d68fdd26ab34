import java.util.Scanner;

/** A right solution: a static grid and arrays by fish, put back after each turn. */
public class Undoing {
    static final int[] DR = {0, -1, -1, 0, 1, 1, 1, 0, -1};
    static final int[] DC = {0, 0, -1, -1, -1, 0, 1, 1, 1};
    static int[][] grid = new int[4][4];
    static int[] rows = new int[17], cols = new int[17], ways = new int[17];
    static boolean[] eaten = new boolean[17];
    static int best;

    static void put(int n, int r, int c) {
        grid[r][c] = n;
        rows[n] = r;
        cols[n] = c;
    }

    static void swim(int shark) {
        for (int n = 1; n <= 16; n++) {
            if (eaten[n]) continue;
            int r = rows[n], c = cols[n];
            int nr = r + DR[ways[n]], nc = c + DC[ways[n]];
            while (nr < 0 || nr > 3 || nc < 0 || nc > 3 || grid[nr][nc] == shark) {
                ways[n] = ways[n] % 8 + 1;
                nr = r + DR[ways[n]];
                nc = c + DC[ways[n]];
            }
            put(grid[nr][nc], r, c);
            put(n, nr, nc);
        }
    }

    static void search(int prey, int total) {
        int[] oldRows = rows.clone(), oldCols = cols.clone(), oldWays = ways.clone();
        eaten[prey] = true;
        best = Math.max(best, total);
        swim(prey);
        for (int step = 1; step <= 3; step++) {
            int r = rows[prey] + DR[ways[prey]] * step, c = cols[prey] + DC[ways[prey]] * step;
            if (r >= 0 && r < 4 && c >= 0 && c < 4 && !eaten[grid[r][c]]) {
                search(grid[r][c], total + grid[r][c]);
            }
        }
        eaten[prey] = false;
        for (int n = 1; n <= 16; n++) {
            put(n, oldRows[n], oldCols[n]);
            ways[n] = oldWays[n];
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int at = 0; at < 16; at++) {
            int n = in.nextInt();
            put(n, at / 4, at % 4);
            ways[n] = in.nextInt();
        }
        search(grid[0][0], grid[0][0]);
        System.out.println(best);
    }
}
