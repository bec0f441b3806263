// What every page does. The content security policy allows no inline script, so markup asks by data attributes.
(() => {
  "use strict";
  const body = document.body;
  const trouble = document.getElementById("trouble");

  // Leaving would cancel a form that is on its way, and lose its answer: the receipt of a withdrawal, say.
  // So the page is hidden at once, and the form is given time. Without an address the page is loaded again.
  let postedAt = -Infinity;
  function leave(address) {
    document.getElementById("main").hidden = true;
    const wait = Math.max(0, postedAt + 30000 - performance.now());
    setTimeout(() => (address ? location.replace(address) : location.reload()), wait);
  }
  document.addEventListener("page:signed-out", ({ detail }) => leave(detail));

  // Drafts in this browser belong to one participant, and go as soon as a page is someone else's or nobody's.
  const owner = body.dataset.owner;
  try {
    for (const storage of owner === undefined ? [] : [localStorage, sessionStorage]) {
      if (storage.getItem("owner") !== owner) storage.clear();
      if (owner) storage.setItem("owner", owner);
    }
  } catch {
    // The browser blocks storage, so there is nothing to clear.
  }
  // Nor may another tab, or the back button, go on showing the last person's page.
  const tabs = new BroadcastChannel("owner");
  if (body.matches(".for-participant")) tabs.onmessage = ({ data }) => data !== owner && leave("/");
  if (owner !== undefined) tabs.postMessage(owner);
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  // An address that holds someone's code must not be left for the back button to find.
  const address = document.querySelector("[data-address]")?.dataset.address;
  if (address) history.replaceState(null, "", address);

  function showTimes(root) {
    for (const time of root.querySelectorAll("time[data-local]")) {
      const style = time.dataset.local;
      time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, {
        dateStyle: style === "time" ? undefined : "medium",
        timeStyle: style === "date" ? undefined : "short",
      });
    }
  }
  showTimes(document);
  // Not every browser opens the fold that a link leads into.
  const linked = document.getElementById(location.hash.slice(1));
  if (linked?.closest("details:not([open])")) {
    linked.closest("details").open = true;
    linked.scrollIntoView();
  }
  document.querySelector("[data-focus]")?.focus();

  function report(text) {
    trouble.textContent = text;
    trouble.hidden = false;
  }
  trouble.addEventListener("click", () => (trouble.hidden = true));
  document.addEventListener("keydown", (event) => event.key === "Escape" && (trouble.hidden = true));

  body.addEventListener("htmx:configRequest", (event) => (event.detail.headers["X-CSRFToken"] = body.dataset.csrf));
  body.addEventListener("htmx:afterSwap", () => showTimes(document));
  body.addEventListener("htmx:afterRequest", (event) => event.detail.successful && (trouble.hidden = true));
  body.addEventListener("htmx:sendError", () => report(trouble.dataset.offline));
  body.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
    const isPlain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    report((isPlain && xhr.responseText) || trouble.dataset.failed);
  });

  document.addEventListener("click", async (event) => {
    if (event.target.closest("[data-print]")) print();
    const button = event.target.closest("[data-copy]");
    if (!button) return;
    const field = document.getElementById(button.dataset.copy);
    field.select();
    // Without HTTPS there is no clipboard API.
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
    else document.execCommand("copy");
    button.textContent = button.dataset.copied;
  });

  // A second tap while a page is on its way would post the form twice.
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    if (event.timeStamp - Number(form.dataset.sentAt ?? -Infinity) < 1000) event.preventDefault();
    else postedAt = form.dataset.sentAt = event.timeStamp;
  });
})();
