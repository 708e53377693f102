// What a table needs once or seldom.
import { bar, button, h } from "./dom.js";
import { seatsText } from "./texts.js";

export const addressAt = (table, url) => url.replace("{session}", table.session).replace("{table}", table.number);

export function totalsButton({ app, say, table, open, mayRule }, style, label = say("signed")) {
  return mayRule && app.pad.totals && button(label, () => open({ view: "totals", replaces: table.signed?.points ?? [] }), style);
}

export function moreView(at) {
  const { app, say, table, open, locked } = at;
  const { can, pages = {}, links = [] } = app.setup;
  const action = (text, click) => button(text, click, "large block");
  const number = table.hands.length + 1;
  const link = (text, url, ready = true) =>
    url && (ready && app.sync.link !== "offline" ? h("a.button.large.block", { href: addressAt(table, url) }, text) : button(text, null, "large block", { disabled: true }));
  const here = `?${new URLSearchParams({ next: location.pathname + location.hash })}`;
  const forPlayers = () => links.map(({ name, url }) => link(name, url));
  const online = !can.rule ? forPlayers() : [
    // These work on the server's sheet, so they wait until it has every entry.
    at.mayRule && links.map(({ name, url }) => link(name, url + here, !table.waiting)),
    at.mayRule && link(say("mend_seats"), pages["mend-seats"], !table.waiting),
    link(say("protests"), pages.protests),
    !locked && link(say("code"), pages.code),
    table.confirmed && can.oversee && !table.own && link(say("reopen"), pages.reopen),
  ];
  const goesOn = table.ended && !table.outcome.decided;
  const oneMore = () => open({ view: "pad", mode: "next", number, pad: {} });
  return [
    h(".ref-gap", { "data-step": "more", "data-layout": "more" }),
    !locked &&
      h(
        ".stack-s",
        !table.outcome.finished && (!app.setup.only || table.hands.length > 0) && action(say("end"), () => open({ view: "end" })),
        totalsButton(at, "large block"),
        goesOn && number <= table.most_results && action(say("one_more", { number }), oneMore),
        goesOn && action(say("resume"), () => at.enter({ kind: "resume" }, say("resume"))),
        can.rule && !app.setup.club && !table.calling && action(say("call"), () => at.enter({ kind: "call" }, say("call"))),
      ),
    online.length > 0 && h(".stack-s", h("p.eyebrow", say("needs_network")), online),
    bar(at.backTo()),
  ];
}

export function endView(at) {
  const { say, table } = at;
  return [
    h(".ref-gap", { "data-step": "end" }),
    h("p.notice.warning", { role: "alert" }, say("end_ask", { n: table.hands.length })),
    bar(at.backTo(), button(say("end"), () => at.enter({ kind: "end" }, say("end")), "primary")),
  ];
}

/** The players are tapped in the order of the seats that they drew. The last needs no tap. */
export function seatsView(at) {
  const { app, say, table, draft, open } = at;
  const { seats } = table;
  const people = table.people();
  const left = people.filter(({ seat }) => !draft.order.includes(seat));
  const order = [...draft.order.map((seat) => people[seat]), ...(left.length === 1 ? left : [])];
  const done = order.length === seats.length;
  const save = () => at.enter({ kind: "seats", players: order.map(({ player }) => player) }, seatsText(app, order));
  const key = (stint) => {
    const drawn = seats[order.indexOf(stint)];
    const click = () => drawn || open({ ...draft, order: [...draft.order, stint.seat] });
    return h("button.ref-person", { click, "aria-pressed": Boolean(drawn) }, h("strong", stint.name), drawn && h("span", drawn.name));
  };
  return [
    h(".ref-gap", { "data-step": "seats" }),
    h("h2.ref-prompt", { "aria-live": "polite" }, done ? say("draw_seats") : say("who_drew", { seat: seats[order.length].name })),
    h(".stack-s", people.map(key)),
    bar(at.backTo(), button(say("start_again"), () => open({ ...draft, order: [] })), button(say("save"), save, "primary", { disabled: !done })),
  ];
}
