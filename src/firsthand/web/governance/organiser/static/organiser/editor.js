// Conveniences only: every form works without this.
(() => {
  "use strict";
  const editor = document.querySelector("[data-editor]");
  let unsaved = editor?.hasAttribute("data-unsaved");
  editor?.addEventListener("input", () => {
    unsaved = true;
    editor.querySelector("[data-unsaved-note]").hidden = false;
  });
  editor?.addEventListener("submit", () => (unsaved = false));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
})();
