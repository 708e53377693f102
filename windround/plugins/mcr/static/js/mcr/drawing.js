// The table from above, with the East chair nearest. Names move when the players change chairs.
import { h, points } from "../referee/dom.js";

const HANDS_IN_A_ROUND = 4;

export const windRound = (hand) => Math.floor((hand - 1) / HANDS_IN_A_ROUND);
export const chairOf = ({ pad }, seat, hand) => pad.chairs[seat][windRound(hand)];
/** The dealer is East, and the deal passes to the right after every hand. */
export const seatWind = (setup, seat, hand) => (chairOf(setup, seat, hand) + 4 - ((hand - 1) % 4)) % 4;

/** `about(seat)` gives {click, disabled, pressed, mark, figure, paid}. */
export function drawing(setup, say, { table, number }, about, centre) {
  const place = (stint, seat) => {
    const { click, disabled, pressed, mark, figure, paid } = about(seat);
    const wind = seatWind(setup, seat, number);
    const { name, short } = setup.seats[wind];
    return h(
      "button.mcr-place",
      { click, disabled, "aria-pressed": Boolean(pressed), class: `chair-${chairOf(setup, seat, number)}${mark?.tone === "winner" ? " winner" : ""}`, "data-seat": seat },
      h("span.mcr-name", stint.name),
      h(
        "span.mcr-state",
        { class: paid ? "paid" : "" },
        h("span.seat", { class: wind ? "" : "dealer", "aria-hidden": true }, short),
        h("span.visually-hidden", ` ${name} `),
        h("span.mcr-figure", { class: paid ? "paid" : "" }, points(figure)),
      ),
      h("span.mcr-mark", { class: mark?.tone }, mark?.text ?? (wind ? "" : say("dealer"))),
    );
  };
  return h(".mcr-table", { "data-key": "drawing" }, table.people(number).map(place), h(".mcr-centre", centre));
}

export function stageSign(say, number) {
  return [h("strong", say("numbered", { number })), h("span", say(`round_${windRound(number)}`))];
}

/** Who moves where, before the first hand of a later wind round. */
export function chairChange(setup, say, { table, number }) {
  if (number === 1 || (number - 1) % HANDS_IN_A_ROUND) return null;
  const chair = ({ seat }) => chairOf(setup, seat, number);
  const line = (stint) => h("li", h("strong", stint.name), " ", say("to_chair", { wind: setup.seats[chair(stint)].name }));
  const people = table.people(number).sort((a, b) => chair(a) - chair(b));
  return h("section.notice.info.mcr-change", h("h2", say("change_chairs")), h("ul", people.map(line)));
}
