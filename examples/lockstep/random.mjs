/**
 * Returns a function that draws whole numbers below its argument. The generator is linear
 * congruential, so a draw uses its high bits.
 * @param {bigint} seed
 */
export function seededRandom(seed) {
  let state = Number(BigInt.asUintN(32, seed));
  return (/** @type {number} */ limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}
