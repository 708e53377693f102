// Who plays a hand, on which wind and in which chair. The orders come from games/mcr/rotation.py.

/** @typedef {Record<number, number[][]>} Orders By table size and hand, the seats from East to North. */

export const PLAYING = 4;

/**
 * One hand at a table of this many players.
 * @param {Orders} orders
 * @param {number} players
 * @param {number} hand
 */
export function turnOf(orders, players, hand) {
  const order = orders[players] ?? [];
  const playing = order[(hand - 1) % order.length] ?? [];
  const inRound = (hand - 1) % players;
  return {
    playing,
    windRound: Math.floor((hand - 1) / players),
    beginsRound: inRound === 0,
    plays: (/** @type {number} */ seat) => playing.includes(seat),
    wind: (/** @type {number} */ seat) => playing.indexOf(seat),
    // The deal passes to the right, so within a wind round whoever plays on keeps their chair.
    chair: (/** @type {number} */ seat) => (playing.indexOf(seat) + inRound) % PLAYING,
  };
}
