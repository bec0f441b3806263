// Marking a reply. Whole sentences are plain checkboxes, which work without this script.
import { selectedSpan } from "../core/selection.js";
import "./meter.js";

const button = document.getElementById("mark-selection");
let selected = null;

// A sentence can be in several pieces, as where part of it is bold. Each piece labels the same box.
function paint() {
  for (const piece of document.querySelectorAll(".markable label")) piece.classList.toggle("marked", piece.control.checked);
}
document.addEventListener("change", paint);
paint();

// On a phone, the tap on the button clears the selection before the click arrives.
let clearing;
document.addEventListener("selectionchange", () => {
  if (!button) return;
  const found = selectedSpan(".markable");
  clearTimeout(clearing);
  if (found) selected = found;
  if (found) button.hidden = false;
  else clearing = setTimeout(() => (button.hidden = document.activeElement !== button), 400);
});

button?.addEventListener("click", () => {
  const { within: reply, start, end, words } = selected;
  const label = Object.assign(document.createElement("label"), { className: "choice" });
  const value = `${reply.dataset.turn}:${start}:${end}`;
  const input = Object.assign(document.createElement("input"), { type: "checkbox", name: "mark", value, checked: true });
  label.append(input, Object.assign(document.createElement("mark"), { className: "written", textContent: words }));
  reply.nextElementSibling.append(label);
  getSelection().removeAllRanges();
  button.hidden = true;
  input.focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
