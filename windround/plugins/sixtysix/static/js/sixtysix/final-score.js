// What may be wrong with a final score, as games/sixtysix/final_score.py has it.
const MOST_FROM_A_DEAL = 3;

/**
 * The name of the sentence that refuses or questions a score, and the figures for it.
 * @param {number[]} points by seat
 * @param {number} target the game points that win a match
 * @param {number} mostCarried
 */
export function judgeScore(points, target, mostCarried) {
  const [low, high] = [Math.min(...points), Math.max(...points)];
  const most = target - 1 + MOST_FROM_A_DEAL;
  const fault =
    (low < 0 && "negative") ||
    (high === 0 && "nil") ||
    (low >= target && "two-winners") ||
    (high > most + mostCarried && (mostCarried ? "too-many-draws" : "too-high"));
  const doubt = (high < target && "short") || (high > most && "carried");
  return { fault, doubt, facts: { score: points.join(":"), target, most, carried: high - most } };
}
