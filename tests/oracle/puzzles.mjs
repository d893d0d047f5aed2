// Each puzzle's moves, and the state that cubing.js gives an alg, in the fields of `algls eval`.
import { Alg } from "cubing/alg";
import { KPuzzle } from "cubing/kpuzzle";
import { ExperimentalPGNotation, getPuzzleGeometryByDesc, getPuzzleGeometryByName } from "cubing/puzzle-geometry";
import { puzzles } from "cubing/puzzles";
import { upTo, withAmounts } from "./algs.mjs";

const geometryOptions = { allMoves: true, addRotations: true };

/** A puzzle's stickers, and a function from an alg to the home face of what lies on each. */
function stickersOf(geometry, faceNames = {}) {
  const experimentalPGNotation = new ExperimentalPGNotation(geometry, geometry.getOrbitsDef(true));
  const kpuzzle = new KPuzzle(geometry.getKPuzzleDefinition(true), { experimentalPGNotation });
  const sides = Object.fromEntries(kpuzzle.definition.orbits.map((it) => [it.orbitName, it.numOrientations]));
  const drawing = geometry.get3d();
  const faces = drawing.faces.map(({ name }) => faceNames[name] ?? name);
  const all = drawing.stickers.map((sticker) => ({ ...sticker, face: faces[sticker.face] }));
  const homes = new Map(all.map(({ orbit, ord, ori, face }) => [`${orbit} ${ord} ${ori}`, face]));
  const colours = (alg) => {
    const data = kpuzzle.algToTransformation(alg).transformationData;
    return ({ orbit, ord, ori }) => {
      const side = (ori - data[orbit].orientationDelta[ord] + sides[orbit]) % sides[orbit];
      return homes.get(`${orbit} ${data[orbit].permutation[ord]} ${side}`);
    };
  };
  return { stickers: all.filter(({ isDup }) => !isDup), colours };
}

/** How far down and how far right a point lies on each face of the unfolded cube. */
const net = {
  U: (x, _y, z) => [z, x],
  R: (_x, y, z) => [-y, -z],
  F: (x, y, _z) => [-y, x],
  D: (x, _y, z) => [-z, x],
  L: (_x, y, z) => [-y, z],
  B: (x, y, _z) => [-y, -x],
};

function inNetOrder(stickers) {
  const placed = stickers.map((sticker) => {
    const sum = (axis) => sticker.coords.reduce((total, value, index) => total + (index % 3 === axis ? value : 0), 0);
    const [down, right] = net[sticker.face](...[0, 1, 2].map(sum));
    return { ...sticker, down, right };
  });
  const rowByRow = (a, b) => (Math.abs(a.down - b.down) > 1e-6 ? a.down - b.down : a.right - b.right);
  return Object.keys(net).flatMap((name) => placed.filter(({ face }) => face === name).sort(rowByRow));
}

function cube(size) {
  const cuts = upTo(0, Math.floor(size / 2) - 1).map((cut) => `f ${(2 * cut + (size % 2)) / size}`);
  const { stickers, colours } = stickersOf(getPuzzleGeometryByDesc(`c ${cuts.join(" ")}`, geometryOptions));
  const [faces, inner] = [Object.keys(net), upTo(2, size - 1)];
  const kinds = [
    faces,
    ["x", "y", "z", ...faces.map((face) => `${face}v`)],
    size > 2 ? faces.flatMap((face) => [`${face}w`, face.toLowerCase()]) : [],
    inner.flatMap((layer) => faces.flatMap((face) => [`${layer}${face}`, `${layer}${face}w`])),
    upTo(3, size - 1).flatMap((last) => faces.map((face) => `${Math.ceil(last / 2)}-${last}${face}w`)),
    [...(size % 2 ? "MES" : ""), ...(size > 3 ? "mes" : "")],
  ];
  // After a bracket, algls reads `x3` as "three times".
  const spellings = (names) => withAmounts(names, ["", "'", "2", "2'", "3"]).filter((move) => move !== "x3");
  const facelets = inNetOrder(stickers);
  return {
    moves: kinds.filter((names) => names.length > 0).map(spellings),
    state: (alg) => ({ facelets: facelets.map(colours(alg)).join("") }),
  };
}

function withFaces(name, moves, faceNames) {
  const { stickers, colours } = stickersOf(getPuzzleGeometryByName(name, geometryOptions), faceNames);
  const state = (alg) => {
    const [colour, faces] = [colours(alg), {}];
    for (const sticker of stickers) faces[sticker.face] = [...(faces[sticker.face] ?? []), colour(sticker)];
    return { stickers: faces };
  };
  return { moves, state };
}

const turns = (names, amounts = ["", "'"]) => withAmounts(names.split(" "), amounts);

function megaminx() {
  const fifths = ["", "'", "2", "2'"];
  const moves = [turns("U F R BR BL L FR DR B DL FL D", fifths), turns("R D", ["++", "--"]), turns("y Rv Fv", fifths)];
  return withFaces("megaminx", [moves[0], ...moves], { C: "FR", A: "FL", I: "DL", BF: "B", E: "DR" });
}

const pyraminx = () => withFaces("pyraminx", [turns("U L R B"), turns("u l r b"), turns("y Uv Lv Rv Bv")]);

const skewb = () => withFaces("skewb", [turns("R U L B"), turns("F D UL UR"), turns("x y z", ["", "'", "2"])]);

async function clock() {
  const solved = (await puzzles.clock.kpuzzle()).defaultPattern();
  const hours = [...upTo(0, 6).map((hour) => `${hour}+`), ...upTo(1, 5).map((hour) => `${hour}-`)];
  const state = (alg) => {
    const { DIALS, HOUR_MARKS } = solved.applyAlg(alg).patternData;
    // cubing.js counts hours from the viewer's top, and algls from the dial's own 12 mark.
    const dials = DIALS.orientation.map((hand, dial) => (hand - 3 * HOUR_MARKS.orientation[dial] + 24) % 12);
    return { dials: { front: dials.slice(0, 9), back: dials.slice(9) } };
  };
  return { moves: [turns("UR DR DL UL", hours), turns("U R D L ALL B", hours), ["y2", "x2", "z", "z'", "z2"]], state };
}

async function square1() {
  const solved = (await puzzles.square1.kpuzzle()).defaultPattern();
  const pieces = "UFL UFL UL UBL UBL UB UBR UBR UR UFR UFR UF DF DFR DFR DR DBR DBR DB DBL DBL DL DFL DFL".split(" ");
  const slots = (pattern) => pattern.patternData.WEDGES.pieces.map((wedge) => pieces[wedge]);
  const state = (alg) => {
    const pattern = solved.applyAlg(alg);
    const equator = pattern.patternData.EQUATOR.orientation[1] === 0 ? "square" : "kite";
    return { layers: { top: slots(pattern).slice(0, 12), bottom: slots(pattern).slice(12), equator } };
  };
  const besideCut = [
    [11, 0],
    [5, 6],
    [23, 12],
    [17, 18],
  ];
  // cubing.js would cut through a corner, which algls refuses.
  const canTurn = (alg) => {
    let pattern = solved;
    for (const move of new Alg(alg).experimentalLeafMoves()) {
      const now = slots(pattern);
      if (move.family === "_SLASH_" && besideCut.some(([a, b]) => now[a] === now[b])) return false;
      pattern = pattern.applyMove(move);
    }
    return true;
  };
  const pairs = (amounts) => amounts.flatMap((top) => amounts.map((bottom) => `(${top}, ${bottom})`));
  const withSlash = pairs(upTo(-5, 6)).map((pair) => `${pair} /`);
  return { moves: [withSlash, withSlash, pairs([-3, 0, 3, 6]), ["/"]], state, canTurn };
}

/** By the name that algls knows it by, a function that makes each puzzle. */
export const makers = {
  ...Object.fromEntries([2, 3, 4, 5, 6, 7, 10].map((size) => [`${size}x${size}`, () => cube(size)])),
  megaminx,
  pyraminx,
  skewb,
  clock,
  square1,
};
