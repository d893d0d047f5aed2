// Compares the states of random algs with those of cubing.js, on every kind of puzzle.
// ALGLS=PATH [SEED=N] node tests/oracle/states.test.mjs
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { picker, randomAlg, upTo } from "./algs.mjs";
import { makers } from "./puzzles.mjs";

const seed = Number(process.env.SEED ?? 1);

function evaluate(name, algs) {
  const options = { input: algs.join("\n"), encoding: "utf8", maxBuffer: 2 ** 26 };
  const lines = execFileSync(process.env.ALGLS, ["eval", "--puzzle", name, "-"], options).trimEnd().split("\n");
  assert.equal(lines.length, algs.length);
  return lines.map((line) => JSON.parse(line));
}

/**
 * The two programs number the stickers of a face differently on Megaminx, Pyraminx and Skewb.
 * This pairs the places that show the same colours after each of some scrambles,
 * and gives a function that renumbers a state of cubing.js.
 */
function renumbering(name, puzzle, pick) {
  if (!puzzle.state("").stickers) return (state) => state;
  const scrambles = upTo(1, 30).map(() => randomAlg(pick, puzzle, 25, 0));
  const [ours, theirs] = [evaluate(name, scrambles), scrambles.map(puzzle.state)];
  const histories = (states, face) =>
    states[0].stickers[face].map((_, place) => states.map(({ stickers }) => stickers[face][place]).join());
  const places = Object.keys(theirs[0].stickers).map((face) => {
    const [here, there] = [histories(ours, face), histories(theirs, face)];
    assert.deepEqual(here.toSorted(), there.toSorted(), `face ${face} differs after one of\n${scrambles.join("\n")}`);
    return [face, here.map((history) => there.indexOf(history))];
  });
  return ({ stickers }) => ({
    stickers: Object.fromEntries(places.map(([face, order]) => [face, order.map((place) => stickers[face][place])])),
  });
}

function assertAgree(algs, rows, expectedState) {
  for (const [index, alg] of algs.entries()) {
    for (const [field, expected] of Object.entries(expectedState(alg))) {
      const actual = rows[index][field];
      const message = `${alg}\nalgls:     ${JSON.stringify(actual)}\ncubing.js: ${JSON.stringify(expected)}`;
      assert.deepEqual(actual, expected, message);
    }
  }
}

for (const [name, make] of Object.entries(makers)) {
  test(`${name} agrees with cubing.js, seed ${seed}`, async () => {
    const [puzzle, pick] = [await make(), picker(seed)];
    const renumbered = renumbering(name, puzzle, pick);
    const expectedState = (alg) => renumbered(puzzle.state(alg));

    const algs = upTo(1, 150).map(() => randomAlg(pick, puzzle, pick(upTo(1, 12)), 2));
    for (const bracket of [/\)\d/, /\)'/, /\[[^:]*, /, /\[.*: /]) assert.match(algs.join("\n"), bracket);
    assertAgree(algs, evaluate(name, algs), expectedState);

    // The comparison must notice a state that is one move off.
    const extra = name === "square1" ? "(1, 0)" : puzzle.moves[0][1];
    for (const alg of algs.slice(0, 5)) {
      const wrong = evaluate(name, [`${alg} ${extra}`]);
      assert.throws(() => assertAgree([alg], wrong, expectedState), assert.AssertionError);
    }
  });
}
