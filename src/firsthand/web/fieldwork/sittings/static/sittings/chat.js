// The chat. The server decides everything; this shows its answers, and never loses or doubles a message.
import { lines, newId, request, sendOnShortcut, update } from "../care/shared.js";
import "./autosave.js";

const byId = (id) => document.getElementById(id);
const composer = byId("composer");
const { text: box, message_id: messageId } = composer.elements;
const error = byId("send-error");
// The message that the server has not yet confirmed. Sent again, the same words keep the same id.
let unconfirmed = null;
// The strategy card or notebook entry that was last put into the box.
let idea = "";
let inFlight = 0;
let latest = 0;
let shown = "";
let awaiting = Boolean(document.querySelector(".waiting"));

const stamp = (status) => `${status.replies_left} ${status.awaiting}`;

function measure() {
  const length = [...box.value.normalize("NFC").trim()].length;
  byId("length").textContent = `${length} / ${composer.dataset.limit}`;
  byId("length").classList.toggle("over", length > Number(composer.dataset.limit));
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
  error.textContent = "";
  inFlight += 1;
  document.dispatchEvent(new Event("care:sending"));
  const known = [...document.querySelectorAll("[data-stamp]")].map((each) => each.dataset.stamp).join(" ");
  // A server that is short of CPU cannot say so itself.
  const slow = setTimeout(() => (byId("slow").hidden = !unconfirmed), 3000);
  try {
    const sent = [...new URLSearchParams(fields), ["known", known]];
    let isFirst = true;
    // The first line says that the message is safe, and the last brings the reply.
    for await (const answer of lines(url, sent)) {
      if (isFirst) {
        error.textContent = answer.error ?? "";
        if (answer.stored && fields === unconfirmed) confirmed();
        else if (fields === unconfirmed) unconfirmed = null;
        if (answer.refusal === "id_used") messageId.value = newId();
      }
      isFirst = false;
      if (answer.turns) show(answer, ++asked);
      else if (answer.again) refresh();
      else showQueue(answer.queue ?? "");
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
  if (awaiting && !unconfirmed) return (error.textContent = composer.dataset.busy);
  const isAgain = unconfirmed?.text === message.text && unconfirmed.twin_of === message.twin_of;
  if (unconfirmed && !isAgain) messageId.value = newId();
  if (!isAgain) unconfirmed = { ...message, message_id: message.twin_of ? newId() : messageId.value };
  byId("outgoing").querySelector(".written").textContent = message.text;
  byId("outgoing").hidden = !message.text.trim();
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
  if (!inFlight) act(composer.dataset.steps, { turn: event.submitter.value });
});
byId("veil").addEventListener("change", ({ currentTarget: form }) => act(form.action, [...new FormData(form)]));

document.addEventListener("click", ({ target }) => {
  if (target.dataset.twinOf) {
    send({ text: byId(`twin-${target.dataset.twinOf}`).value, twin_of: target.dataset.twinOf });
  } else if ("idea" in target.dataset) {
    idea = target.dataset.idea;
    write([box.value.trimEnd(), target.previousElementSibling.textContent].filter(Boolean).join("\n"));
    box.focus();
  }
});

document.addEventListener("care:status", ({ detail: status }) => {
  if (status.barrier) return;
  byId("minutes-left").textContent = status.minutes_left;
  byId("replies-left").textContent = status.replies_left;
  byId("nearly-over").hidden = status.minutes_left > 3;
  // Another tab has sent something, or a reply came while the connection was down.
  if (stamp(status) !== shown || (status.awaiting && !inFlight && !status.turns)) refresh();
});

box.addEventListener("input", measure);
sendOnShortcut(box);
measure();
document.querySelector(".exchange:last-child")?.scrollIntoView({ block: "nearest" });
