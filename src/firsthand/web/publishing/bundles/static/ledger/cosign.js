// Co-signing in the browser. The private key is made here and goes only into the overseer's own file.

const card = document.getElementById("cosign");
const words = card.dataset;
const PRIVATE = "PRIVATE+KEY+";
const ED25519 = { name: "Ed25519" };
// What PKCS #8 puts before an Ed25519 seed.
const SEED_PREFIX = [48, 46, 2, 1, 0, 48, 5, 6, 3, 43, 101, 112, 4, 34, 4, 32];

class Refusal extends Error {}

const utf8 = (text) => new TextEncoder().encode(text);
const joined = (...parts) => Uint8Array.from(parts.flatMap((part) => [...part]));
const toBase64 = (bytes) => btoa(String.fromCharCode(...bytes));
const fromBase64 = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
const sha256 = async (...parts) => new Uint8Array(await crypto.subtle.digest("SHA-256", joined(...parts)));

async function keyFrom(name, seed) {
  let secret;
  try {
    secret = await crypto.subtle.importKey("pkcs8", joined(SEED_PREFIX, seed), ED25519, true, ["sign"]);
  } catch {
    throw new Refusal(words.unsupported);
  }
  const open = joined([1], fromBase64((await crypto.subtle.exportKey("jwk", secret)).x));
  const id = (await sha256(utf8(`${name}\n`), open)).slice(0, 4);
  const start = `${name}+${[...id].map((byte) => byte.toString(16).padStart(2, "0")).join("")}+`;
  return {
    public: start + toBase64(open),
    private: PRIVATE + start + toBase64(joined([1], seed)),
    async signature(text) {
      const signed = new Uint8Array(await crypto.subtle.sign(ED25519, secret, utf8(text)));
      return `— ${name} ${toBase64(joined(id, signed))}\n`;
    },
  };
}

function checkpointIn(note) {
  const [text, origin, size, root] = note.match(/^(\S+)\n(\d+)\n(\S{44})\n/m);
  return { text, origin, size: Number(size), root };
}

async function readKeyFile(file) {
  const text = (await file.slice(0, 65536).text()).replaceAll("\r\n", "\n");
  const found = text.match(/^PRIVATE\+KEY\+([^\s+]+)\+[0-9a-f]{8}\+([A-Za-z0-9+/]{44})\n+(\S+\n\d+\n\S{44}\n)/m);
  if (!found) throw new Refusal(words.unreadable);
  const key = await keyFrom(found[1], fromBase64(found[2]).slice(1));
  if (!found[0].startsWith(key.private)) throw new Refusal(words.unreadable);
  return [key, checkpointIn(found[3])];
}

// RFC 6962's proof that `now` only added entries to `before`.
async function continues(before, now, proof) {
  if (before.size >= now.size) return before.size === now.size && before.root === now.root;
  let index = before.size - 1;
  let last = now.size - 1;
  while (index & 1) [index, last] = [index >>> 1, last >>> 1];
  const path = (index ? proof : [before.root, ...proof]).map(fromBase64);
  if (!path.length) return false;
  let soFar = path.shift();
  let whole = soFar;
  for (; last; [index, last] = [index >>> 1, last >>> 1]) {
    if (!(index & 1) && index >= last) continue;
    const sibling = path.shift();
    if (sibling?.length !== 32) return false;
    if (index & 1) soFar = await sha256([1], sibling, soFar);
    whole = await (index & 1 ? sha256([1], sibling, whole) : sha256([1], whole, sibling));
  }
  return !path.length && toBase64(soFar) === before.root && toBase64(whole) === now.root;
}

async function ask(url, options = {}) {
  const headers = { Accept: "application/json", "X-CSRFToken": document.body.dataset.csrf };
  const answer = await (await fetch(url, { ...options, headers })).json();
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  link.download = name;
  link.click();
}

async function cosign(key, before) {
  const { note, proof } = await ask(`${words.checkpoint}?since=${before?.size ?? 0}`);
  const now = checkpointIn(note);
  if (before && before.origin !== now.origin) throw new Refusal(words.unreadable);
  if (before && !(await continues(before, now, proof))) throw new Refusal(words.rewritten);
  const signed = note + (await key.signature(now.text));
  await ask(words.cosign, { method: "POST", body: new URLSearchParams({ key: key.public, note: signed }) });
  download(`firsthand-key-${now.size}.txt`, `${words.heading}\n${key.private}\n\n${signed}`);
  const table = "#cosignatures";
  htmx.ajax("GET", location.pathname, { target: table, select: table, selectOOB: "#latest", swap: "outerHTML" });
}

async function attempt(control, work) {
  const result = card.querySelector("[data-result]");
  control.disabled = true;
  try {
    await work();
    result.className = "notice success";
    result.textContent = words.done;
  } catch (error) {
    result.className = "notice error";
    result.textContent = error instanceof Refusal ? error.message : words.failed;
  }
  result.hidden = control.disabled = false;
}

card.querySelector("[data-new-key]")?.addEventListener("click", ({ target }) =>
  attempt(target, async () => {
    const name = `overseer/${[...words.name.replace(/[\s+\p{C}]+/gu, "-")].slice(0, 60).join("")}`;
    await cosign(await keyFrom(name, crypto.getRandomValues(new Uint8Array(32))));
  }),
);

card.querySelector("#key-file")?.addEventListener("change", async ({ target }) => {
  if (!target.files.length) return;
  await attempt(target, async () => cosign(...(await readKeyFile(target.files[0]))));
  target.value = "";
});
