// Remembers who holds this phone. Pages are the same for everybody, so "me" is only known here.

const key = `windround:me:${document.body.dataset.tournament}`;

function recall() {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function remember(me) {
  try {
    if (me) localStorage.setItem(key, JSON.stringify(me));
    else localStorage.removeItem(key);
  } catch {
    // With storage turned off, the list of names still leads to each player's page.
  }
}

const person = ({ dataset }) => ({ id: dataset.choose });
const everyone = (page) => [...page.querySelectorAll("#everyone [data-choose]")];

/** Release 0.1.0 stored a number and a name. Where they leave a doubt, the player chooses again. */
async function upgrade(me) {
  let page = document;
  if (!document.getElementById("everyone")) {
    const answer = await fetch(document.getElementById("nav-me").href);
    if (!answer.ok) return;
    page = new DOMParser().parseFromString(await answer.text(), "text/html");
  }
  const named = everyone(page).filter((link) => link.dataset.name === me.name);
  const own = named.length === 1 ? named[0] : named.find((link) => link.dataset.number === me.number);
  if (!recall()?.id) remember(own && person(own));
  mark();
}

function goToOwnPage(me) {
  const own = everyone(document).find((link) => link.dataset.choose === me.id);
  if (own) location.replace(own.href);
}

function mark() {
  const me = recall();
  for (const row of document.querySelectorAll("[data-player-id]")) {
    row.classList.toggle("me", row.dataset.playerId.split(" ").includes(me?.id));
  }
  const claim = document.querySelector("#claim [data-choose]");
  if (!claim) return;
  const mine = claim.dataset.choose === me?.id;
  claim.hidden = mine;
  document.querySelector("#claim [data-forget]").hidden = !mine;
  if (mine) document.getElementById("nav-me").setAttribute("aria-current", "page");
}

document.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-choose]");
  if (target.closest("[data-forget]")) remember(null);
  if (!chosen) return;
  remember(person(chosen));
  mark();
  if (chosen.hidden) document.querySelector("#claim [data-forget]").focus();
});
document.addEventListener("windround:updated", mark);
window.addEventListener("pageshow", mark);

mark();
// With no connection, the next page tries again.
if (recall() && !recall().id) await upgrade(recall()).catch(() => {});
if (recall()) goToOwnPage(recall());
