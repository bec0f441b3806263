// A file above the server's limit for one request goes in pieces, and the form then names those instead.
(() => {
  "use strict";
  const form = document.querySelector("[data-pieces]");
  const input = form.elements.file;
  const meter = form.querySelector("progress");
  const pieceSize = Number(form.dataset.piece);

  async function sendPieces(file) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    for (let number = 0; number * pieceSize < file.size; number++) {
      meter.value = (number * pieceSize) / file.size;
      const body = new FormData();
      body.set("token", token);
      body.set("number", number);
      body.set("piece", file.slice(number * pieceSize, (number + 1) * pieceSize));
      const headers = { "X-CSRFToken": document.body.dataset.csrf, "HX-Request": "true" };
      const response = await fetch(form.dataset.pieces, { method: "POST", body, headers });
      if (response.status !== 204) throw new Error(response.status);
    }
    return { token, size: file.size, name: file.name };
  }

  function refuse(text) {
    input.setCustomValidity(text);
    input.reportValidity();
    input.setCustomValidity("");
  }

  let sent = null;
  form.addEventListener("htmx:confirm", async (event) => {
    if (event.target !== form) return;
    const file = input.files[0];
    sent = null;
    if (!file || file.size <= pieceSize) return;
    event.preventDefault();
    if (file.size > Number(form.dataset.most)) return refuse(form.dataset.tooLarge);
    if (!meter.hidden) return;
    meter.hidden = false;
    try {
      sent = await sendPieces(file);
      event.detail.issueRequest(true);
    } catch {
      refuse(form.dataset.failed);
    } finally {
      meter.hidden = true;
    }
  });
  form.addEventListener("htmx:configRequest", ({ target, detail: { formData } }) => {
    if (!sent || target !== form) return;
    formData.delete("file");
    for (const [name, value] of Object.entries(sent)) formData.set(name, value);
  });
})();
