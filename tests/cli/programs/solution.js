// A right solution, which reads a file beside itself.
const numbers = require("fs").readFileSync(__dirname + "/input.txt", "utf8").trim().split(/\s+/);
const DR = [-1, -1, 0, 1, 1, 1, 0, -1];
const DC = [0, -1, -1, -1, 0, 1, 1, 1];

function ahead(cell, way, steps) {
  const [r, c] = [(cell >> 2) + DR[way] * steps, (cell & 3) + DC[way] * steps];
  return r >= 0 && r < 4 && c >= 0 && c < 4 ? 4 * r + c : -1;
}

function eat(old, shark) {
  const sea = old.slice();
  const [prey, facing] = sea[shark];
  sea[shark] = [0, 0];
  for (let n = 1; n <= 16; n++) {
    const from = sea.findIndex((fish) => fish[0] === n);
    if (from < 0) continue;
    let way = sea[from][1];
    while ([-1, shark].includes(ahead(from, way, 1))) way = (way + 1) % 8;
    const to = ahead(from, way, 1);
    [sea[from], sea[to]] = [sea[to], [n, way]];
  }
  const targets = [1, 2, 3].map((steps) => ahead(shark, facing, steps));
  return prey + Math.max(0, ...targets.filter((to) => to >= 0 && sea[to][0]).map((to) => eat(sea, to)));
}

console.log(eat(Array.from({ length: 16 }, (_, at) => [+numbers[2 * at], numbers[2 * at + 1] - 1]), 0));
