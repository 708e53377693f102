// A table's clock, and whether its play keeps up with it.
import { serverNow } from "../live/clock.js";
import { h } from "./dom.js";

const MINUTE = 60_000;
// By this much of a whole session a table must lag to be behind: two hands of sixteen.
const BEHIND_BY = 1 / 8;
// In a short session that share is less than the hand in play.
const LEAST_LINES_BEHIND = 2;

/** Milliseconds, or null before the clock has started. */
export function timeLeft(session, extra = 0) {
  if (session.state === "ended") return 0;
  return session.ends_at && Math.max(0, session.ends_at + extra * MINUTE - (session.paused_at ?? serverNow()));
}

export function clock(session, extra = 0) {
  const left = timeLeft(session, extra);
  if (left === null) return null;
  const still = session.paused_at || session.state === "ended";
  const ends = new Date(session.ends_at + extra * MINUTE).toISOString();
  const face = still ? { "data-seconds-left": Math.ceil(left / 1000) } : { "data-ends-at": ends };
  return h("span.ref-clock", { "data-clock": "", "data-key": "clock", ...face });
}

export function isBehind(session, table, progress) {
  const left = timeLeft(session, table.extra_minutes);
  if (!left || progress === null || table.outcome.finished) return false;
  return 1 - left / ((session.minutes + table.extra_minutes) * MINUTE) - progress >= Math.max(BEHIND_BY, LEAST_LINES_BEHIND / table.most_results);
}

export const minutesSince = (moment) => Math.max(0, Math.floor((serverNow() - moment) / MINUTE));
