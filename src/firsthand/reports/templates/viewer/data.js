// Loading the run. reports/viewer/contents.py writes these files:
//   trials.js    how the others are cut up; each trial's model, outcome and verdict; each trial's id
//   lists-N.js   lists of rows: every trial, each measure's observations, each figure's trials
//   text-N.js    each trial's prompt, reply and readings, loaded only when one is opened or searched
"use strict";

const about = JSON.parse(document.getElementById("about").textContent);
const terms = new Map(about.terms);
const words = Object.fromEntries([...document.getElementById("words").children].map((each) => [each.dataset.name, each.textContent]));
const filled = (text, slots) => text.replace(/\{(\w+)\}/g, (_, name) => slots[name]);
const term = (text) => terms.get(text) ?? text;
const grouped = new Intl.NumberFormat("en").format;

// A list is one flat array, in which each row takes these places. With no control, OTHER is -1. A value is a
// number, the reason why there is none, or null where no measure applies.
const [MEASURE, TRIAL, GROUP, VALUE, OTHER, OTHER_GROUP, OTHER_VALUE, ROW] = [0, 1, 2, 3, 4, 5, 6, 7];

const arrived = new Map();
const loading = new Map();
// Each file calls this.
function received(name, data) {
  arrived.set(name, data);
}

function load(name) {
  if (!loading.has(name)) {
    loading.set(name, new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: `${name}.js`, charset: "utf-8" });
      script.onload = script.onerror = () => {
        script.remove();
        if (arrived.has(name)) resolve(arrived.get(name));
        else reject(new Error(name));
        if (!arrived.delete(name)) loading.delete(name);
      };
      document.head.append(script);
    }));
  }
  return loading.get(name);
}

const run = {
  async open() {
    [{ a_file: this.aFile, first_lists: this.firstLists, labels: this.labels }, this.facts, this.ids] = await load("trials");
  },
  model: (trial) => about.models[run.facts[3 * trial]],
  outcome: (trial) => run.labels[run.facts[3 * trial + 1]],
  verdict: (trial) => run.labels[run.facts[3 * trial + 2]],
  fileOf: (trial) => Math.floor(trial / run.aFile),

  async list(number) {
    const file = this.firstLists.findLastIndex((first) => first <= number);
    return (await load(`lists-${file}`))[number - this.firstLists[file]];
  },

  async text(trial) {
    return (await load(`text-${this.fileOf(trial)}`))[trial % this.aFile];
  },
};

// Text that has been searched is kept, so that the next search loads nothing, up to this many characters.
let roomForSearch = 300_000_000;
const searchable = new Map();
const folded = (text) => text.normalize("NFC").toLowerCase();
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&" };

async function searchableTexts(file) {
  if (searchable.has(file)) return searchable.get(file);
  const texts = (await load(`text-${file}`)).map(({ messages, reply = "", likelihood = [""] }) => {
    const plain = reply.replace(/<[^>]*>/g, "").replace(/&(?:lt|gt|quot|amp);/g, (entity) => ENTITIES[entity]);
    return folded([...messages.map(([, content]) => content), plain, likelihood[0]].join("\n"));
  });
  loading.delete(`text-${file}`);
  const size = texts.reduce((sum, text) => sum + text.length, 0);
  if (size <= roomForSearch) {
    roomForSearch -= size;
    searchable.set(file, texts);
  }
  return texts;
}

// Which trials hold the text. `goOn(found, share)` hears how far the search is, and can end it.
async function search(trials, text, goOn) {
  const files = [...new Set(trials.map(run.fileOf))].sort((a, b) => a - b);
  const found = new Uint8Array(run.ids.length);
  for (let first = 0; first < files.length; first += 8) {
    await Promise.all(files.slice(first, first + 8).map(async (file) => {
      (await searchableTexts(file)).forEach((each, place) => (found[file * run.aFile + place] = each.includes(text)));
    }));
    if (first + 8 < files.length && !goOn(found, (first + 8) / files.length)) break;
  }
  return found;
}
