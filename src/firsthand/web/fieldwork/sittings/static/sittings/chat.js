// The chat. The server decides everything; this shows its answers, and never loses or doubles a message.
import { lines, newId, request, sendOnShortcut, update } from "../care/shared.js";
import "./autosave.js";
import "./meter.js";

const byId = (id) => document.getElementById(id);
const composer = byId("composer");
// `twins` holds the comparisons that they have edited and not sent, as JSON, so that those are saved with the draft.
const { text: box, twins, message_id: messageId } = composer.elements;
// Where the last action shows its error: above the message box, or beside the button of a comparison.
let error = byId("send-error");
// The message that the server has not yet confirmed. Sent again, the same words keep the same id.
let unconfirmed = null;
// The strategy card or notebook entry that was last put into the box.
let idea = "";
let inFlight = 0;
let latest = 0;
let shown = "";
let awaiting = Boolean(document.querySelector(".waiting"));
// When the awaited reply was asked for, on this page's clock.
let askedAt = null;

const stamp = (status) => `${status.replies_left} ${status.awaiting}`;

function measure() {
  const length = [...box.value.normalize("NFC").trim()].length;
  const limit = Number(composer.dataset.limit);
  byId("length").textContent = length > limit * 0.8 ? `${length} / ${limit}` : "";
  byId("length").classList.toggle("over", length > limit);
}

const seconds = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit: "second", unitDisplay: "narrow" });
function showWait() {
  const wait = document.querySelector(".wait");
  if (wait && askedAt !== null) wait.textContent = seconds.format(Math.floor((performance.now() - askedAt) / 1000));
}
setInterval(showWait, 500);

function tell(words, twinOf) {
  error.textContent = "";
  error = byId(`error-${twinOf}`) ?? byId("send-error");
  error.textContent = words;
}

function keepTwins() {
  const edited = [...document.querySelectorAll(".twin-maker textarea")].filter((each) => each.value !== each.defaultValue);
  twins.value = edited.length ? JSON.stringify(edited.map((each) => [each.id, each.value])) : "";
  twins.dispatchEvent(new Event("input", { bubbles: true }));
}

function restoreTwins() {
  for (const [id, text] of JSON.parse(twins.value || "[]")) {
    if (!byId(id)) continue;
    byId(id).value = text;
    byId(id).closest("details").open = true;
  }
}

function write(text) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function confirmed() {
  const { text, twin_of: twinOf } = unconfirmed;
  unconfirmed = null;
  byId("outgoing").hidden = byId("slow").hidden = true;
  if (error.textContent === composer.dataset.unsent) error.textContent = "";
  if (twinOf) return;
  // Whatever they have typed since stays. Taking the focus away first ends a composition, whose last
  // syllable a phone's keyboard would otherwise put back into the empty box.
  messageId.value = newId();
  if (!box.value.startsWith(text)) return;
  const hadFocus = document.activeElement === box && box.value === text;
  if (hadFocus) box.blur();
  write(box.value.slice(text.length).trimStart());
  if (hadFocus) box.focus({ preventScroll: true });
}

function showQueue(words) {
  if (byId("queue").textContent !== words) byId("queue").textContent = words;
  byId("queue").hidden = !words;
}

function show(answer, number) {
  if (unconfirmed && unconfirmed.message_id in answer.turns && answer.refusal !== "id_used") confirmed();
  // Another answer has been shown since this one was asked for. Either may be the newer, so ask again.
  if (number < latest) return refresh();
  latest = number;
  shown = stamp(answer);
  awaiting = answer.awaiting;
  if (!awaiting && error.textContent === composer.dataset.busy) error.textContent = "";
  const before = new Set(document.querySelectorAll(".reply"));
  const focusWasInside = byId("transcript").contains(document.activeElement);
  const wasAsked = byId("are-you-all-right");
  update(answer.html);
  if (document.querySelector("[data-same]")) refresh();
  showQueue(answer.queue);
  byId("models")?.toggleAttribute("hidden", Boolean(answer.attempt));
  const added = [...document.querySelectorAll(".reply")].filter((reply) => !before.has(reply)).pop();
  if (focusWasInside && document.activeElement === document.body) box.focus({ preventScroll: true });
  if (added && (document.activeElement !== box || !box.value)) added.scrollIntoView({ block: "nearest" });
  if (!wasAsked) byId("are-you-all-right")?.scrollIntoView({ block: "center" });
  document.dispatchEvent(new CustomEvent("care:status", { detail: { ...answer, listening: inFlight > 0 } }));
}

let asked = 0;
async function refresh() {
  const number = ++asked;
  try {
    const answer = await (await request(composer.dataset.chat)).json();
    if (answer.turns) show(answer, number);
  } catch {
    document.dispatchEvent(new Event("care:lost"));
  }
}

async function act(url, fields) {
  tell("", fields.twin_of);
  inFlight += 1;
  document.dispatchEvent(new Event("care:sending"));
  const known = [...document.querySelectorAll("[data-stamp]")].map((each) => each.dataset.stamp).join(" ");
  // A server that is short of CPU cannot say so itself.
  const slow = setTimeout(() => (byId("slow").hidden = !unconfirmed), 3000);
  try {
    const sent = [...new URLSearchParams(fields), ["known", known], ["twins", twins.value]];
    let isFirst = true;
    // The first line says that the message is safe, and the last brings the reply.
    for await (const answer of lines(url, sent)) {
      if (isFirst) {
        if (answer.stored && fields === unconfirmed) confirmed();
        else if (fields === unconfirmed) unconfirmed = null;
        if (answer.refusal === "id_used") messageId.value = newId();
      }
      if (answer.turns) show(answer, ++asked);
      else if (answer.again) refresh();
      else showQueue(answer.queue ?? "");
      if (isFirst) tell(answer.error ?? "", fields.twin_of);
      isFirst = false;
    }
  } catch {
    shown = "";
    if (unconfirmed) error.textContent = composer.dataset.unsent;
    document.dispatchEvent(new Event("care:lost"));
  } finally {
    inFlight -= 1;
    clearTimeout(slow);
    byId("outgoing").hidden = byId("slow").hidden = true;
  }
}

function send(message) {
  if (inFlight && unconfirmed) return;
  if (awaiting && !unconfirmed) return tell(composer.dataset.busy, message.twin_of);
  const isAgain = unconfirmed?.text === message.text && unconfirmed.twin_of === message.twin_of;
  if (unconfirmed && !isAgain) messageId.value = newId();
  if (!isAgain) unconfirmed = { ...message, message_id: message.twin_of ? newId() : messageId.value };
  byId("outgoing").querySelector(".written").textContent = message.text;
  byId("outgoing").hidden = !message.text.trim() || Boolean(message.twin_of);
  act(composer.dataset.steps, unconfirmed);
}

composer.addEventListener("submit", (event) => {
  event.preventDefault();
  // The second of two quick taps finds the box already empty.
  if (!box.value.trim()) return box.focus();
  send({ text: box.value, twin_of: "", idea, model: composer.elements.model?.value ?? "" });
});
byId("retry").addEventListener("submit", (event) => {
  event.preventDefault();
  const cancel = event.submitter.getAttribute("formaction");
  if (cancel || !awaiting) act(cancel ?? composer.dataset.steps, { turn: event.submitter.value });
  else tell(composer.dataset.busy);
});
byId("veil").addEventListener("change", ({ currentTarget: form }) => act(form.action, [...new FormData(form)]));

document.addEventListener("click", ({ target }) => {
  if (target.matches(".twin-maker > summary")) {
    // Once open, it would lie behind the message box.
    requestAnimationFrame(() => target.parentElement.scrollIntoView({ block: "nearest" }));
  } else if (target.dataset.twinOf) {
    send({ text: byId(`twin-${target.dataset.twinOf}`).value, twin_of: target.dataset.twinOf });
  } else if ("idea" in target.dataset) {
    idea = target.dataset.idea;
    write([box.value.trimEnd(), target.previousElementSibling.textContent].filter(Boolean).join("\n"));
    box.focus();
  }
});

document.addEventListener("care:status", ({ detail: status }) => {
  if (status.barrier) return;
  askedAt = status.awaiting ? performance.now() - status.waited * 1000 : null;
  showWait();
  // Another tab has sent something, or a reply came while the connection was down.
  if (stamp(status) !== shown || (status.awaiting && !inFlight && !status.turns)) refresh();
});

box.addEventListener("input", measure);
byId("transcript").addEventListener("input", keepTwins);
sendOnShortcut(box);
measure();
document.querySelector(".exchange:last-child")?.scrollIntoView({ block: "nearest" });
restoreTwins();
