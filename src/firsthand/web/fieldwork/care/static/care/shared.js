// What the scripts of the chat, the care bar and the board share.

export const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

// crypto.randomUUID needs HTTPS, which a room's own network may lack.
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const signedOut = (address) => document.dispatchEvent(new CustomEvent("page:signed-out", { detail: address }));

// Rejects when the server cannot be reached. Without `fields` it is a GET.
export async function request(url, fields, { seconds = 10, headers, ...options } = {}) {
  const response = await fetch(url, {
    method: fields ? "POST" : "GET",
    body: fields && new URLSearchParams(fields),
    headers: { Accept: "application/json", "X-CSRFToken": document.body.dataset.csrf, ...headers },
    signal: AbortSignal.timeout?.(seconds * 1000),
    ...options,
  });
  if (response.status === 401) signedOut((await response.clone().json()).redirect);
  if (response.status >= 500 || response.status === 401) throw new Error(`HTTP ${response.status}`);
  return response;
}

// The lines of JSON in the answer to a POST, each as it arrives. Rejects when the server falls silent.
export async function* lines(url, fields) {
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), 150000);
  try {
    const reader = (await request(url, fields, { signal: stop.signal })).body.getReader();
    const decoder = new TextDecoder();
    let rest = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), 45000);
      const whole = (rest + decoder.decode(part.value, { stream: true })).split("\n");
      rest = whole.pop();
      for (const line of whole) yield JSON.parse(line);
    }
    if (rest) yield JSON.parse(rest);
  } finally {
    clearTimeout(timer);
  }
}

// The server holds this request until something changes for the bearer of the page's token, and then
// "care:changed" is sent. While that works, a page has little reason to ask anything else.
export const changes = { working: false };
const token = document.querySelector("[data-changes]")?.dataset.changes;
const isStaff = !document.getElementById("care-bar");
async function listen() {
  let stamp = "";
  for (;;) {
    // A browser has six connections for all of a site's tabs.
    if (document.hidden && !(isStaff && navigator.locks)) {
      changes.working = false;
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
      continue;
    }
    try {
      const headers = { "X-Token": token, "X-Stamp": stamp };
      const response = await request("/changes/", null, { headers, seconds: 70 });
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      const now = await response.text();
      changes.working = true;
      if (now !== stamp) document.dispatchEvent(new Event("care:changed"));
      stamp = now;
    } catch {
      const worked = changes.working;
      [changes.working, stamp] = [false, ""];
      // A whole room loses its server at once, and must not come back at once.
      await sleep(1 + 3 * Math.random());
      if (worked) document.dispatchEvent(new Event("care:changed"));
    }
  }
}

// Of a member of staff's tabs one listens and tells the rest, or six of them would use up every connection.
if (token && isStaff && navigator.locks) {
  const name = `changes ${token.split(".")[0]}`;
  const tabs = new BroadcastChannel(name);
  tabs.onmessage = ({ data }) => {
    changes.working = data;
    document.dispatchEvent(new Event("care:changed"));
  };
  navigator.locks.request(name, () => {
    document.addEventListener("care:changed", () => tabs.postMessage(changes.working));
    return listen();
  });
} else if (token) listen();

// Ctrl or Cmd with Enter. During Hangul composition the last syllable is not in the field yet, and some
// browsers report the key twice, so the form is sent once the composition has ended.
export function sendOnShortcut(field) {
  let composing = false;
  let wanted = false;
  field.addEventListener("compositionstart", () => (composing = true));
  field.addEventListener("compositionend", () => {
    composing = false;
    if (wanted) setTimeout(() => wanted && submit());
  });
  field.addEventListener("keydown", (event) => {
    const isEnter = event.key === "Enter" || event.code === "Enter" || event.code === "NumpadEnter";
    wanted = isEnter && (event.ctrlKey || event.metaKey);
    if (!wanted || composing || event.isComposing) return;
    event.preventDefault();
    submit();
  });
  function submit() {
    wanted = false;
    if (field.value.trim()) field.form.requestSubmit();
  }
}

// Bring each element of `html` up to date in the page, by its id. Nodes are changed in place, so focus,
// typing, a selection and an opened veil all survive.
export function update(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const focused = document.activeElement;
  for (const fresh of [...template.content.children]) {
    const old = document.getElementById(fresh.id);
    if (old) morph(old, fresh);
  }
  if (focused.isConnected && document.activeElement !== focused) focused.focus({ preventScroll: true });
  // The site's own script puts new times into the reader's zone on this event.
  document.body.dispatchEvent(new Event("htmx:afterSwap"));
}

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  // The server left this part out. If the page has moved on since it said what it had, it must ask again.
  if ("same" in fresh.dataset) return old.toggleAttribute("data-same", old.dataset.stamp !== fresh.dataset.stamp);
  if (old.tagName === "TEXTAREA" || (old.tagName === "TIME" && old.dateTime === fresh.dateTime)) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const key = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;
  const unused = new Map();
  for (const node of old.childNodes) unused.set(key(node), [...(unused.get(key(node)) ?? []), node]);
  const wanted = [...fresh.childNodes].map((node) => {
    const match = unused.get(key(node))?.shift();
    if (match) morph(match, node);
    return match ?? node;
  });
  for (const node of [...unused.values()].flat()) node.remove();
  wanted.forEach((node, place) => old.childNodes[place] !== node && old.insertBefore(node, old.childNodes[place] ?? null));
}
