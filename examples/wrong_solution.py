"""A solution with one bug, to try `teen-shark check` on. It is right on most boards."""

import copy
from typing import List, Tuple

DR = [-1, -1, 0, 1, 1, 1, 0, -1]
DC = [0, -1, -1, -1, 0, 1, 1, 1]

# Four rows of [number, direction]. An eaten fish has the number 0.
Board = List[List[List[int]]]


def move_fish(board: Board, number: int, shark: Tuple[int, int]) -> None:
    for r in range(4):
        for c in range(4):
            if board[r][c][0] != number:
                continue
            for turns in range(8):
                d = (board[r][c][1] + turns) % 8
                nr, nc = r + DR[d], c + DC[d]
                if 0 <= nr < 4 and 0 <= nc < 4 and (nr, nc) != shark:
                    board[r][c], board[nr][nc] = board[nr][nc], board[r][c]
                    return


def eat(board: Board, r: int, c: int) -> int:
    board = copy.deepcopy(board)
    number, d = board[r][c]
    board[r][c][0] = 0
    for other in range(1, 17):
        move_fish(board, other, (r, c))
    rest = 0
    for step in range(1, 4):
        nr, nc = r + DR[d] * step, c + DC[d] * step
        if 0 <= nr < 4 and 0 <= nc < 4 and board[nr][nc][0]:
            rest = max(rest, eat(board, nr, nc))
    return number + rest


rows = [[int(word) for word in input().split()] for _ in range(4)]
print(eat([[[row[at], row[at + 1] - 1] for at in range(0, 8, 2)] for row in rows], 0, 0))
