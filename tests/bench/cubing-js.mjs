// Parses and applies each line of a file with cubing.js.
// `time FILE` prints the CPU milliseconds; `states FILE` prints each line's pieces and orientations.
import { readFileSync } from "node:fs";
import { Alg } from "cubing/alg";
import { cube3x3x3 } from "cubing/puzzles";

const WARM_UP_LINES = 20_000;
const [task, file] = process.argv.slice(2);
const lines = readFileSync(file, "utf8").trimEnd().split("\n");
const solved = (await cube3x3x3.kpuzzle()).defaultPattern();
const evaluate = (line) => solved.applyAlg(Alg.fromString(line));

const orbits = (line) => {
  const { EDGES, CORNERS, CENTERS } = evaluate(line).patternData;
  return [EDGES, CORNERS, CENTERS].map(({ pieces, orientation }) =>
    pieces.map((piece, place) => [piece, orientation[place]]),
  );
};

if (task === "time") {
  for (const line of lines.slice(0, WARM_UP_LINES)) evaluate(line);
  const before = process.cpuUsage();
  for (const line of lines) evaluate(line);
  const { user, system } = process.cpuUsage(before);
  console.log(String((user + system) / 1000));
} else {
  console.log(lines.map((line) => JSON.stringify(orbits(line))).join("\n"));
}
