// The table from above, with the East chair nearest. Names move when the players change chairs.
import { h, points } from "../referee/dom.js";
import { PLAYING, turnOf } from "./rotation.js";

const turnAt = ({ pad }, table, hand) => turnOf(pad.orders, table.seats.length, hand);

/** `about(seat)` gives {click, disabled, pressed, mark, figure, paid}. */
export function drawing(setup, say, { table, number }, about, centre) {
  const turn = turnAt(setup, table, number);
  const place = ({ seat, name: player }) => {
    const { click, disabled, pressed, mark, figure, paid } = about(seat);
    const wind = turn.wind(seat);
    const { name, short } = setup.seats[wind];
    return h(
      "button.mcr-place",
      { click, disabled, "aria-pressed": Boolean(pressed), class: `chair-${turn.chair(seat)}${mark?.tone === "winner" ? " winner" : ""}`, "data-seat": seat },
      h("span.mcr-name", player),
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
  const playing = table.people(number).filter(({ seat }) => turn.plays(seat));
  return h(".mcr-table", { "data-key": "drawing" }, playing.map(place), h(".mcr-centre", centre));
}

const sittingOut = (setup, table, hand) => table.people(hand).filter(({ seat }) => !turnAt(setup, table, hand).plays(seat));

/** Those who sit this hand out, with their totals, and those who will sit out the next. */
export function bench(setup, say, { table, number }) {
  if (table.seats.length === PLAYING) return null;
  const line = ({ seat, name }) => h("li", h("span.mcr-name", name), h("b", points(table.outcome.totals[seat])));
  const names = sittingOut(setup, table, number + 1).map(({ name }) => name).join(", ");
  return h(
    "section.mcr-bench",
    { "data-key": "bench" },
    h("h2.eyebrow", say("sitting_out")),
    h("ul", sittingOut(setup, table, number).map(line)),
    number < table.most_results && h("p.muted", say("out_next", { names })),
  );
}

export function stageSign(setup, say, { table, number }) {
  return [h("strong", say("numbered", { number })), h("span", say(`round_${turnAt(setup, table, number).windRound}`))];
}

/** Who moves where before this hand: everybody for a new wind round, and else those who come in. */
export function chairChange(setup, say, { table, number }) {
  if (number === 1) return null;
  const [before, now] = [number - 1, number].map((hand) => turnAt(setup, table, hand));
  const people = table.people(number);
  const move = (seat) => {
    if (now.beginsRound) return say("to_chair", { wind: setup.seats[now.chair(seat)].name });
    return say("takes_chair", people[before.playing.find((other) => before.chair(other) === now.chair(seat))]);
  };
  const line = (seat, what) => h("li", h("strong", people[seat].name), " ", what);
  const moving = now.playing.filter((seat) => now.beginsRound || !before.plays(seat)).map((seat) => line(seat, move(seat)));
  if (!moving.length) return null;
  const leaving = before.playing.filter((seat) => now.beginsRound && !now.plays(seat)).map((seat) => line(seat, say("sits_out")));
  return h("section.notice.info.mcr-change", h("h2", say("change_chairs")), h("ul", moving, leaving));
}
