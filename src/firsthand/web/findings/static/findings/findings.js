// Ticking a whole page, and turning a selection into the words to code. The forms work without either.
(() => {
  "use strict";
  for (const part of document.querySelectorAll("[data-with-script]")) part.hidden = false;
  document.querySelector("[data-tick-all]")?.addEventListener("change", ({ target }) => {
    for (const box of target.form.querySelectorAll("[name=chosen]")) box.checked = target.checked;
  });

  const form = document.querySelector("[data-coding]");
  if (!form) return;
  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    if (selection.isCollapsed || !selection.rangeCount) return;
    const chosen = selection.getRangeAt(0);
    const passage = [...document.querySelectorAll("[data-passage]")].find((each) => chosen.intersectsNode(each));
    if (!passage) return;
    // A triple click ends outside its paragraph, so the selection is cut to one passage.
    const [before, words] = [new Range(), new Range()];
    words.selectNodeContents(passage);
    if (passage.contains(chosen.startContainer)) words.setStart(chosen.startContainer, chosen.startOffset);
    if (passage.contains(chosen.endContainer)) words.setEnd(chosen.endContainer, chosen.endOffset);
    before.setStart(passage, 0);
    before.setEnd(words.startContainer, words.startOffset);
    form.elements.words.value = words.toString();
    // The server counts code points, where a string's length counts an emoji twice.
    form.elements.at.value = `${passage.dataset.passage}:${[...before.toString()].length}`;
  });
})();
