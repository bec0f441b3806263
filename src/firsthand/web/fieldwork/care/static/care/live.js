// Parts of a page that keep themselves up to date, and the form for talking to a person.
import { changes, newId, request, sendOnShortcut, sleep, update } from "./shared.js";

// Requests are numbered, so that a slow answer cannot undo a newer one and take an alert off the page.
let asked = 0;
const shown = new Map();

async function refresh(source) {
  const number = ++asked;
  let lost = false;
  try {
    const response = await request(source.dataset.live);
    const html = await response.text();
    if (number < shown.get(source)) return;
    lost = !response.ok;
    if (response.ok) {
      shown.set(source, number);
      update(html);
    }
  } catch {
    lost = true;
  }
  source.dataset.lost = lost ? "1" : "";
  document.querySelector("[data-live-lost]")?.toggleAttribute("hidden", !sources.some((each) => each.dataset.lost));
}

// The board's answer holds the alerts' bar too.
const all = [...document.querySelectorAll("[data-live]")];
const sources = all.filter((source) => !all.some((other) => source.id && other.dataset.covers === source.id));
const refreshAll = () => sources.forEach(refresh);
document.addEventListener("care:changed", refreshAll);
sources.forEach(async (source) => {
  if ("atOnce" in source.dataset) await refresh(source);
  let waited = 0;
  for (;;) {
    await sleep(Number(source.dataset.every));
    waited += Number(source.dataset.every);
    // data-quiet is the longer wait that will do while the server can say when something changes.
    const quiet = source.dataset.quiet ?? document.querySelector("[data-quiet-board]")?.dataset.quietBoard;
    if (changes.working && !source.dataset.lost && waited < Number(quiet ?? 0)) continue;
    waited = 0;
    await refresh(source);
  }
});

for (const form of document.querySelectorAll("form[data-talk]")) {
  const { text, message_id: id } = form.elements;
  const error = form.querySelector("[role=alert]");
  let lastTried = "";
  sendOnShortcut(text);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // The same words keep their id, so a second try cannot make a second note.
    if (text.value !== lastTried) id.value = newId();
    const sent = (lastTried = text.value);
    try {
      const answer = await (await request(form.action, new FormData(form))).json();
      error.textContent = answer.error;
      if (answer.error) return;
      if (text.value.startsWith(sent)) text.value = text.value.slice(sent.length);
      lastTried = "";
      refreshAll();
    } catch {
      error.textContent = form.dataset.failed;
    }
  });
}
