// On each of a participant's pages: the pulse, and buttons that work at once even with no connection.
import { changes, request, signedOut, sleep } from "./shared.js";

const bar = document.getElementById("care-bar");
const main = document.getElementById("main");
// A page that shows replies. The server will send it no more of them; this takes away those on screen.
const guarded = document.querySelector("[data-guarded]");
let timer;
let leaving = false;
// How many statuses the page has been given.
let heard = 0;

// A check-in or a break comes back to this page, at this height. Returns the field that tells the server so.
function leave() {
  const place = location.pathname + location.search;
  try {
    if (guarded) sessionStorage.setItem("place", JSON.stringify([place, scrollY]));
  } catch {
    // The browser blocks storage, so the page will open at its usual height.
  }
  leaving = main.hidden = true;
  document.dispatchEvent(new Event("care:leaving"));
  return guarded ? { next: place } : {};
}
try {
  const [place, height] = JSON.parse(sessionStorage.getItem("place")) ?? [];
  if (place === location.pathname + location.search) {
    sessionStorage.removeItem("place");
    addEventListener("load", () => scrollTo(0, height));
  }
} catch {
  // As above.
}

function follow(status) {
  document.getElementById("care-held")?.toggleAttribute("hidden", status.barrier !== "held");
  if (!guarded || !status.redirect || leaving) return;
  const isOver = status.barrier === "no_sitting";
  // A form can be finished once the sitting is over. Only the replies above it go.
  if (isOver && guarded.dataset.guarded === "part") return (guarded.hidden = true);
  const back = new URLSearchParams(leave());
  location.assign(isOver ? status.redirect : `${status.redirect}?${back}`);
}

function pulseIn(seconds) {
  clearTimeout(timer);
  timer = setTimeout(pulse, seconds * 1000);
}

async function pulse() {
  pulseIn(8);
  // A page that nobody is looking at says nothing, so the server stops the clock.
  if (!document.hidden && !leaving) {
    try {
      const before = heard;
      const response = await request(bar.dataset.pulse, {});
      // Someone else has signed in on this device, and must not find this page still open.
      if (response.status === 403) return signedOut();
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      const status = await response.json();
      // Another status came meanwhile, and may be the newer. Only one that closes the chat is acted on unchecked.
      if (heard !== before && !status.barrier) return pulseIn(1);
      document.dispatchEvent(new CustomEvent("care:status", { detail: status }));
    } catch {
      document.dispatchEvent(new Event("care:lost"));
    }
  }
}

const offline = document.getElementById("care-offline");
document.addEventListener("care:lost", () => {
  offline.hidden = false;
  pulseIn(2 + 2 * Math.random());
});
document.addEventListener("care:status", ({ detail }) => {
  heard += 1;
  offline.hidden = true;
  follow(detail);
  // Any answer from the gate is as good as a pulse. `listening` means that a reply will arrive by itself.
  const wait = detail.awaiting && !detail.listening ? 4 : changes.working ? 45 : 8;
  pulseIn(detail.barrier ? wait : Math.min(wait, Math.max(1, detail.closes_in)));
  if (detail.turns && !detail.awaiting && detail.stored) otherTabs.postMessage("changed");
});
const otherTabs = new BroadcastChannel("care");
otherTabs.addEventListener("message", pulse);
document.addEventListener("care:changed", pulse);
// A server that is slow to answer a message must not get pulses on top of it.
document.addEventListener("care:sending", () => changes.working && pulseIn(45));
document.addEventListener("visibilitychange", pulse);
addEventListener("online", pulse);
addEventListener("offline", pulse);
// The first stamp brings a pulse sooner than this.
pulseIn(2);

let chosen;
bar.querySelector("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const isFirst = !chosen;
  chosen = event.submitter?.getAttribute("formaction") ?? event.target.action;
  if (!isFirst) return;
  const back = leave();
  for (;;) {
    const url = chosen;
    try {
      const response = await request(url, back, { seconds: 5 });
      if (url !== chosen) continue;
      otherTabs.postMessage("changed");
      return response.redirected ? location.assign(response.url) : location.reload();
    } catch {
      const panel = document.getElementById("paused-offline");
      if (panel.hidden) {
        panel.hidden = false;
        panel.focus();
      }
      await sleep(2);
    }
  }
});
