// Random algs from a seed, in the spelling that algls and cubing.js share.

/** Gives a function that picks an item of a list, the same way for the same seed. */
export function picker(seed) {
  let state = seed >>> 0;
  return (items) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)];
  };
}

export const upTo = (first, last) => Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);

export const withAmounts = (names, amounts) => names.flatMap((name) => amounts.map((amount) => name + amount));

const suffixes = ["", "", "'", "2", "3'", "7"];

/** Each shape takes a function that writes a shorter alg, and a suffix. */
const brackets = [
  (inner, suffix) => `(${inner()})${suffix}`,
  (inner, suffix) => `([${inner()}, ${inner()}])${suffix}`,
  (inner) => `[${inner()}, ${inner()}]`,
  (inner) => `[${inner()}: ${inner()}]`,
];

/**
 * An alg of `length` moves and brackets, nested at most `depth` deep.
 * `puzzle.moves` has a list for each kind of move, so that a kind with many spellings does not crowd out the others.
 */
export function randomAlg(pick, puzzle, length, depth) {
  const inner = () => randomAlg(pick, { moves: puzzle.moves }, pick([1, 2, 3]), depth - 1);
  const parts = [];
  while (parts.length < length) {
    const isBracket = depth > 0 && pick([true, false, false]);
    const part = isBracket ? pick(brackets)(inner, pick(suffixes)) : pick(pick(puzzle.moves));
    if (puzzle.canTurn?.([...parts, part].join(" ")) ?? true) parts.push(part);
  }
  return parts.join(" ");
}
