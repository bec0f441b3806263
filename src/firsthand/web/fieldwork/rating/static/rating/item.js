// Rating by keyboard, and keeping the rater's place for as long as the page is open.
import { request } from "../care/shared.js";

const form = document.getElementById("rating");
const main = document.getElementById("main");
const [save, skip] = form.querySelectorAll("button");
const { reason } = form.elements;
// A reload must not lose what was chosen or typed. The site's own script clears this for the next person.
const stored = {
  get(name) {
    try { return JSON.parse(sessionStorage.getItem(name)); } catch { return null; }
  },
  set(name, value) {
    try { sessionStorage.setItem(name, JSON.stringify(value)); } catch { /* The browser blocks storage. */ }
  },
};

const draft = stored.get("rating");
if (draft?.place === form.elements.place.value) {
  for (const name of ["label", "severity", "reason"]) form.elements[name].value = draft[name] ?? "";
  reason.closest("details").open ||= Boolean(reason.value);
}
form.addEventListener("input", () => {
  const { place, label, severity } = form.elements;
  stored.set("rating", { place: place.value, label: label.value, severity: severity.value, reason: reason.value });
});

// Single keys can be switched off, for those whose speech input or tremor would set them off.
const keysOn = document.getElementById("keys-on");
keysOn.checked = stored.get("rating-keys") !== false;
form.classList.toggle("no-keys", !keysOn.checked);
keysOn.addEventListener("change", () => {
  stored.set("rating-keys", keysOn.checked);
  form.classList.toggle("no-keys", !keysOn.checked);
});

function choose(name, number) {
  const radio = form.querySelectorAll(`[name=${name}]`)[number - 1];
  if (!radio?.offsetParent) return;
  radio.click();
  radio.focus();
}

// By the key's place, not its letter: with a Korean input method on, S arrives as "ㄴ" or "Process".
document.addEventListener("keydown", (event) => {
  const { code, target } = event;
  const isEnter = code === "Enter" || code === "NumpadEnter";
  if (target === reason) {
    if (!isEnter || !(event.ctrlKey || event.metaKey)) return;
    // The last syllable is not in the field until its composition ends.
    if (event.isComposing) return reason.addEventListener("compositionend", () => setTimeout(() => save.click()), { once: true });
    event.preventDefault();
    return save.click();
  }
  if (!keysOn.checked || main.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  // A key that is still down from the last item must not answer this one.
  if (event.repeat) return isEnter && event.preventDefault();
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1];
  if (digit) choose(event.shiftKey ? "severity" : "label", digit);
  else if (isEnter && !target.closest("a, button, summary")) form.elements.label.value && save.click();
  else if (code === "KeyS") skip.click();
  else if (code === "KeyO") for (const veil of document.querySelectorAll(".veil")) veil.open = true;
  else if (code === "KeyN") {
    reason.closest("details").open = true;
    // Later, or an input method would put this key's letter into the field.
    setTimeout(() => reason.focus());
  } else return;
  event.preventDefault();
});

let timer;
let leaving = false;
form.addEventListener("submit", () => (leaving = true));
document.addEventListener("care:leaving", () => (leaving = true));

async function pulse() {
  let wait = 45;
  if (!document.hidden && !leaving) {
    try {
      const status = await (await request(form.dataset.pulse, {})).json();
      if (leaving) return;
      // A pause, a limit or another tab has taken this item away.
      if (status.place !== form.elements.place.value) {
        leaving = main.hidden = true;
        return location.assign(form.action);
      }
      document.getElementById("minutes-left").textContent = status.minutes_left;
      wait = Math.min(wait, Math.max(1, status.closes_in));
    } catch {
      wait = 5;
    }
  }
  clearTimeout(timer);
  timer = setTimeout(pulse, wait * 1000);
}
timer = setTimeout(pulse, Math.min(45, Math.max(1, form.dataset.closesIn)) * 1000);
document.addEventListener("visibilitychange", pulse);
document.addEventListener("care:changed", pulse);
new BroadcastChannel("care").addEventListener("message", pulse);
// While they rate, the chat's own barrier is "no_sitting". Any other is theirs too.
document.addEventListener("care:status", ({ detail }) => detail.barrier !== "no_sitting" && pulse());
