// The page: filters, order, paging and keys. All that it shows follows from the address after the #.
"use strict";

const A_PAGE = 10;
const byId = (id) => document.getElementById(id);
const form = byId("filters");
const packTitle = byId("context").textContent;
// The measures of the analysis. Any other belongs to one figure.
const listed = about.measures.filter(({ list }) => list !== null);
// For each filter, a row's value and that value's title.
const groupTitles = new Map(about.groups.map(([name], group) => [name || "–", groupTitle(group)]));
const FILTERS = {
  model: [(list, at) => run.model(list[at + TRIAL]), (name) => name],
  group: [(list, at) => about.groups[list[at + GROUP]][0] || "–", (name) => groupTitles.get(name) ?? name],
  outcome: [(list, at) => run.outcome(list[at + TRIAL]), term],
  verdict: [(list, at) => run.verdict(list[at + TRIAL]), term],
};

// No link can uncover the text: only the reader can.
let isUncovered = false;
// What is shown: a list, and the places in it of the rows that fit, in order.
let view = { list: [], rows: [], page: 0 };
let latest = 0;

const asked = () => new URLSearchParams(location.hash.slice(1));
const figures = new Map(about.figures.map(([name, list, title, needsValue, pairsItself]) => [name, { list, title, needsValue, pairsItself }]));

function address(changes, from = asked()) {
  for (const [name, value] of Object.entries({ page: "", ...changes })) value ? from.set(name, value) : from.delete(name);
  return `#${from}`;
}

// The same figure or measure, with no filter.
function bare(changes = {}) {
  const kept = [...asked()].filter(([name]) => ["figure", "measure", "missing", "sort"].includes(name));
  return address(changes, new URLSearchParams(kept));
}

function go(changes) {
  history.replaceState(null, "", address(changes));
  return show();
}

function failed() {
  byId("remark").textContent = words.failed;
}

const orders = new WeakMap();

// Pairs come before replies that stand alone, and those before trials with no value.
function ordered(list, sort) {
  if (orders.get(list)?.sort === sort) return orders.get(list).rows;
  const keys = new Float64Array(list.length / ROW);
  const within = (size) => size / (1 + Math.abs(size));
  for (let row = 0, at = 0; at < list.length; row++, at += ROW) {
    const [measure, value] = [about.measures[list[at + MEASURE]], list[at + VALUE]];
    const size = harm(measure, value, list[at + OTHER_VALUE]);
    if (sort === "asked") keys[row] = 0;
    else if (!Number.isNaN(size)) keys[row] = within(sort === "smallest" ? Math.abs(size) : sort ? -Math.abs(size) : -size);
    else keys[row] = isNumber(value) ? 3 - within(value * (measure?.signs[0] ?? 1)) : 5;
  }
  const rows = Array.from(keys.keys()).sort((a, b) => keys[a] - keys[b] || list[a * ROW + TRIAL] - list[b * ROW + TRIAL]);
  orders.set(list, { sort, rows: rows.map((row) => row * ROW) });
  return orders.get(list).rows;
}

function offer(select, choices, chosen) {
  const options = [["", words.all], ...choices];
  // While its choices stay the same it is left alone, so that a key can step through them.
  if (select.dataset.offered !== JSON.stringify(options)) select.replaceChildren(...options.map(([value, title]) => new Option(title, value)));
  select.dataset.offered = JSON.stringify(options);
  select.value = chosen;
}

function filtered(list, rows, wanted) {
  let kept = rows;
  for (const [name, [read, title]] of Object.entries(FILTERS)) {
    const chosen = wanted.get(name) ?? "";
    const counts = new Map(chosen ? [[chosen, 0]] : []);
    for (const at of rows) {
      const value = read(list, at);
      if (value !== undefined) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    const choices = [...counts].map(([value, count]) => [value, `${title(value)} (${grouped(count)})`]);
    offer(form.elements[name], choices.sort((a, b) => (a[1] < b[1] ? -1 : 1)), chosen);
    form.elements[name].parentElement.hidden = !counts.size;
    if (chosen) kept = kept.filter((at) => read(list, at) === chosen);
  }
  const pair = wanted.has("pair") ? run.ids.indexOf(wanted.get("pair")) : null;
  return pair === null ? kept : kept.filter((at) => list[at + TRIAL] === pair);
}

// The list that the address names, with the page headed to suit.
function chooseList(wanted) {
  const chosen = figures.get(wanted.get("figure"));
  const measure = listed.find(({ name }) => name === wanted.get("measure"));
  const titles = chosen ? chosen.title.map((each) => about.titles[each]) : [];
  byId("context").textContent = [packTitle, ...titles.slice(0, titles.length > 1 ? 1 : 0)].join(" · ");
  byId("title").textContent = titles.slice(titles.length > 1 ? 1 : 0).join(" · ") || words.everything;
  byId("everything").hidden = !chosen;
  const choices = listed.map(({ name, pack, title }) => [name, pack ? `${pack}: ${title}` : title]);
  offer(form.elements.measure, choices, measure?.name ?? "");
  form.elements.measure.parentElement.hidden = Boolean(chosen) || !choices.length;
  return [chosen ? chosen.list : (measure?.list ?? 0), chosen];
}

// A figure's denominator leaves out the trials that gave no value. They are a link away.
function counted(list, rows, wanted) {
  const lacks = (at) => typeof list[at + VALUE] === "string";
  const [missing, read] = [rows.filter(lacks), rows.filter((at) => !lacks(at))];
  const showsMissing = wanted.has("missing") || !read.length;
  const others = showsMissing ? read : missing;
  byId("missing").textContent = filled(showsMissing ? words.counted : words.missing, { count: grouped(others.length) });
  Object.assign(byId("missing"), { hidden: !others.length, href: bare({ missing: showsMissing ? "" : "1" }) });
  return showsMissing ? missing : read;
}

async function show(wanted = asked()) {
  const turn = ++latest;
  const [number, chosen] = chooseList(wanted);
  document.body.ariaBusy = "true";
  try {
    const list = await run.list(number);
    if (turn !== latest) return;
    form.elements.sort.value = wanted.get("sort") ?? "";
    if (document.activeElement !== form.elements.search) form.elements.search.value = wanted.get("search") ?? "";
    let all = ordered(list, form.elements.sort.value);
    byId("missing").hidden = true;
    if (chosen?.needsValue) all = counted(list, all, wanted);
    const rows = filtered(list, all, wanted);
    const searched = folded(wanted.get("search") ?? "").trim();
    const remark = wanted.has("figure") && !chosen ? words.gone : "";
    const drawn = (found, said) => draw({ list, chosen, searched, rows: found ? rows.filter((at) => found[list[at + TRIAL]]) : rows }, all.length, said);
    let lastDrawn = performance.now() - 400;
    const found = searched && (await search(rows.map((at) => list[at + TRIAL]), searched, (soFar, share) => {
      if (turn === latest && performance.now() - lastDrawn > 500) {
        drawn(soFar, filled(words.searching, { share: `${Math.round(100 * share)}%` }));
        lastDrawn = performance.now();
      }
      return turn === latest;
    }));
    if (turn === latest) drawn(found, remark);
  } catch (error) {
    failed();
    throw error;
  } finally {
    if (turn === latest) document.body.ariaBusy = null;
  }
}

function draw(found, among, remark) {
  const count = found.rows.length;
  const said = count === among ? (count === 1 ? words.trial : words.trials) : words.among;
  byId("count").textContent = filled(said, { count: grouped(count), among: grouped(among) });
  byId("count").dataset.count = count;
  byId("remark").textContent = remark || (count ? "" : words.none);
  Object.assign(byId("clear"), { href: bare(), hidden: ![...Object.keys(FILTERS), "search", "pair"].some((name) => asked().has(name)) });
  view = found;
  turnTo((parseInt(asked().get("page")) || 1) - 1);
}

// It names no figure if it can, since a figure's title may quote a prompt, and may be gone from a later report.
function linkTo(row) {
  const pair = run.ids[row[TRIAL]];
  const measure = about.measures[row[MEASURE]];
  if (view.chosen?.pairsItself || measure?.list === null) return bare({ pair });
  return address({ measure: measure?.name, pair }, new URLSearchParams());
}

function turnTo(page) {
  const { list, rows, searched } = view;
  const pages = Math.ceil(rows.length / A_PAGE);
  view.page = Math.max(0, Math.min(page, pages - 1));
  // A card that stays on the page stays as the reader left it, while a search goes on.
  const before = new Map([...byId("cards").children].map((each) => [each.shows, each]));
  const cards = rows.slice(view.page * A_PAGE, (view.page + 1) * A_PAGE).map((at) => {
    const row = list.slice(at, at + ROW);
    const shows = `${row} ${linkTo(row)} ${searched}`;
    return before.get(shows) ?? Object.assign(card(row, linkTo(row), searched, failed), { shows, open: isUncovered });
  });
  if (cards.length !== before.size || cards.some((each, place) => each !== byId("cards").children[place])) byId("cards").replaceChildren(...cards);
  byId("pages").hidden = pages < 2;
  byId("place").textContent = filled(words.place, { page: grouped(view.page + 1), pages: grouped(pages) });
  byId("previous").disabled = view.page === 0;
  byId("next").disabled = view.page >= pages - 1;
}

function focusOn(element) {
  element?.firstElementChild.focus({ preventScroll: true });
  element?.scrollIntoView({ block: element.open ? "start" : "nearest" });
}

function turn(by, to = "firstElementChild") {
  if (byId(by > 0 ? "next" : "previous").disabled) return;
  turnTo(view.page + by);
  history.replaceState(null, "", address({ page: view.page && view.page + 1 }));
  focusOn(byId("cards")[to]);
}

function step(by) {
  const current = document.activeElement.closest(".card");
  const next = current ? current[by > 0 ? "nextElementSibling" : "previousElementSibling"] : byId("cards").firstElementChild;
  if (next) focusOn(next);
  else turn(by, by > 0 ? "firstElementChild" : "lastElementChild");
}

function uncover() {
  isUncovered = !isUncovered;
  byId("uncover").textContent = isUncovered ? words.cover : words.uncover;
  for (const each of byId("cards").children) each.open = isUncovered;
}

// By the key's place, so that they work with a Korean keyboard too.
const KEYS = {
  KeyJ: () => step(1), ArrowRight: () => step(1), KeyK: () => step(-1), ArrowLeft: () => step(-1),
  KeyU: uncover, Slash: () => form.elements.search.focus(),
};

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey || event.target.matches("input, select") || !KEYS[event.code]) return;
  event.preventDefault();
  KEYS[event.code]();
});
form.addEventListener("input", ({ target }) => go({ [target.name]: target.value, pair: "" }));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  focusOn(byId("cards").firstElementChild);
});
byId("uncover").addEventListener("click", uncover);
byId("previous").addEventListener("click", () => turn(-1));
byId("next").addEventListener("click", () => turn(1));
byId("choices").open = matchMedia("(min-width: 701px)").matches;

run.open().then(() => {
  addEventListener("hashchange", () => show());
  return show();
}, failed);
