// A form with data-autosave saves itself to the server. Until the server has it, the text is also kept in this
// tab's storage, which goes when the tab closes or the person signs out.
import { request } from "../care/shared.js";

// In milliseconds. Leaving or hiding the page saves at once, so this only bounds what a crash can take.
const SAVE_AFTER = 20000;

function storage(action) {
  try {
    return action(sessionStorage);
  } catch {
    return null;
  }
}

for (const form of document.querySelectorAll("form[data-autosave]")) {
  const key = `draft ${form.dataset.autosave} ${form.dataset.name ?? ""}`;
  const boxes = [...form.querySelectorAll("textarea[name]")];
  let edits = 0;
  let saved = 0;
  let timer;

  function changed() {
    edits += 1;
    storage((store) => store.setItem(key, JSON.stringify(boxes.map((box) => [box.name, box.value]))));
    timer ??= setTimeout(save, SAVE_AFTER);
  }

  async function save({ leaving = false } = {}) {
    clearTimeout(timer);
    timer = undefined;
    if (saved === edits) return;
    const saving = edits;
    try {
      const response = await request(form.dataset.autosave, [...new FormData(form), ["autosave", "1"]], {
        keepalive: leaving,
        redirect: "manual",
        headers: leaving ? {} : { "X-May-Wait": "1" },
      });
      if (response.status === 429) throw new Error("The server is busy.");
      if (!response.ok) return;
      saved = Math.max(saved, saving);
      if (saved === edits) storage((store) => store.removeItem(key));
    } catch {
      timer ??= setTimeout(save, SAVE_AFTER);
    }
  }

  const unsaved = JSON.parse(storage((store) => store.getItem(key)) ?? "[]");
  for (const [name, value] of unsaved) if (form.elements[name]) form.elements[name].value = value;
  if (unsaved.length) changed();

  form.addEventListener("input", changed);
  document.addEventListener("submit", (event) => {
    if (event.target !== form || event.defaultPrevented) return;
    // With no connection the browser would swap the page for an error.
    if (!navigator.onLine) {
      event.preventDefault();
      return document.dispatchEvent(new Event("care:lost"));
    }
    saved = edits;
    storage((store) => store.removeItem(key));
  });
  document.addEventListener("care:leaving", () => save({ leaving: true }));
  document.addEventListener("visibilitychange", () => document.hidden && save({ leaving: true }));
  addEventListener("pagehide", () => save({ leaving: true }));
}
