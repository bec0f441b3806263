// Keeps their place in the queue, and opens the chat when it is their turn.
import { request, sleep, update } from "../care/shared.js";

const form = document.getElementById("waiting");
for (;;) {
  // Those far back ask less often, as thousands may wait at once.
  await sleep(Math.min(20, 3 + document.getElementById("queue").dataset.number / 10));
  // The chat must not begin while nobody is looking.
  if (document.hidden) continue;
  try {
    const response = await request(form.action, new FormData(form), { redirect: "manual" });
    if (!response.ok) location.assign(form.dataset.next);
    const queue = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("queue");
    if (queue) update(queue.outerHTML);
  } catch {
    document.dispatchEvent(new Event("care:lost"));
  }
}
