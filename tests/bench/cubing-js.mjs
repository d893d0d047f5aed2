// Parses and applies each line of a file with cubing.js.
// Prints the least CPU milliseconds of a few passes, then each line's pieces and orientations.
import { readFileSync } from "node:fs";
import { Alg } from "cubing/alg";
import { cube3x3x3 } from "cubing/puzzles";

const PASSES = 3;
const lines = readFileSync(process.argv[2], "utf8").trimEnd().split("\n");
const solved = (await cube3x3x3.kpuzzle()).defaultPattern();
const evaluate = (line) => solved.applyAlg(Alg.fromString(line));

let least = Number.POSITIVE_INFINITY;
for (let pass = 0; pass < PASSES; pass++) {
  const before = process.cpuUsage();
  for (const line of lines) evaluate(line);
  const { user, system } = process.cpuUsage(before);
  least = Math.min(least, (user + system) / 1000);
}

const orbits = (line) => {
  const { EDGES, CORNERS, CENTERS } = evaluate(line).patternData;
  return [EDGES, CORNERS, CENTERS].map(({ pieces, orientation }) =>
    pieces.map((piece, place) => [piece, orientation[place]]),
  );
};
console.log([least, ...lines.map(orbits)].map((row) => JSON.stringify(row)).join("\n"));
