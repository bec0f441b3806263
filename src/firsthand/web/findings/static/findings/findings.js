// Ticking a whole page, and turning a selection into the words to code. The forms work without either.
import { selectedSpan } from "../core/selection.js";

for (const part of document.querySelectorAll("[data-with-script]")) part.hidden = false;
document.querySelector("[data-tick-all]")?.addEventListener("change", ({ target }) => {
  for (const box of target.form.querySelectorAll("[name=chosen]")) box.checked = target.checked;
});

const form = document.querySelector("[data-coding]");
document.addEventListener("selectionchange", () => {
  const chosen = form && selectedSpan("[data-passage]");
  if (!chosen) return;
  const { passage, text } = chosen.within.dataset;
  form.elements.words.value = [...text].slice(chosen.start, chosen.end).join("");
  form.elements.at.value = `${passage}:${chosen.start}`;
});
