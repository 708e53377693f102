// Redraws the wall when a throw changes.
import { replayEarlyInput } from "../early-input.js";
const form = document.getElementById("throws");
let asking = new AbortController();

form.addEventListener("change", async () => {
  asking.abort();
  const { signal } = (asking = new AbortController());
  const address = `?${new URLSearchParams(new FormData(form))}`;
  const shown = document.getElementById("break");
  try {
    const answer = await fetch(address, { signal });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    shown.replaceChildren(...page.getElementById("break").childNodes);
    history.replaceState(null, "", address);
  } catch {
    // Never leave the break of other throws on show.
    if (!signal.aborted) form.submit();
  }
});
replayEarlyInput(form);
