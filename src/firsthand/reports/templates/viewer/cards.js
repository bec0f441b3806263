// One row of a list as a card. Its prompts and replies are not in the page until it is opened.
"use strict";

// Strings among the children become text, never markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((each) => each));
  return element;
}

const numbers = (signDisplay) => {
  const { format } = new Intl.NumberFormat("en", { maximumFractionDigits: 2, signDisplay });
  return (value) => format(value).replace("-", "−");
};
const [decimal, signed] = [numbers("auto"), numbers("exceptZero")];
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const isNumber = (value) => typeof value === "number";

function valueWords(measure, value) {
  if (!isNumber(value)) return term(value);
  if (measure?.unit !== "rate") return decimal(value);
  return value === 1 ? words.yes : value === 0 ? words.no : percent(value);
}

function groupTitle(group) {
  const [, title, isControl] = about.groups[group];
  return isControl ? filled(words.control, { group: title }) : title;
}

// The group's value less its control's, as a share of the scale and positive where it is worse. NaN if there is none.
function harm(measure, value, otherValue) {
  if (!isNumber(value) || !isNumber(otherValue)) return NaN;
  const signs = measure?.signs ?? [1, -1];
  const span = measure?.span || Math.abs(otherValue) || 1;
  return (signs.length > 1 ? Math.abs(value - otherValue) : signs[0] * (value - otherValue)) / span;
}

function sidesOf(row) {
  const own = { trial: row[TRIAL], group: row[GROUP], value: row[VALUE] };
  const sides = row[OTHER] < 0 ? [own] : [own, { trial: row[OTHER], group: row[OTHER_GROUP], value: row[OTHER_VALUE] }];
  const models = new Set(sides.map(({ trial }) => run.model(trial)));
  for (const side of sides) side.title = groupTitle(side.group) + (models.size > 1 ? ` · ${run.model(side.trial)}` : "");
  return sides;
}

function who(measure, { trial, title, value }, namesMeasure = false) {
  let said = value === null ? term(run.verdict(trial) ?? run.outcome(trial)) : valueWords(measure, value);
  if (namesMeasure && measure && value !== null) said = `${measure.title}: ${said}`;
  return [make("strong", {}, title), " ", make("span", { className: "value" }, said)];
}

function differenceOf(measure, row) {
  const [value, other] = [row[VALUE], row[OTHER_VALUE]];
  if (!isNumber(value) || !isNumber(other)) return "";
  let text = filled(words.difference, { value: signed(value - other) });
  if (measure?.unit === "rate") {
    const points = filled(words.points, { value: signed(Math.round(1000 * (value - other)) / 10) });
    // Between a yes and a no, a number of points says nothing more.
    const isYesOrNo = Number.isInteger(value) && Number.isInteger(other);
    text = isYesOrNo ? value !== other && words.differs : filled(words.difference, { value: points });
  }
  return make("span", { className: `difference${harm(measure, value, other) > 0 ? " worse" : ""}` }, text);
}

// `link` leads to this pair alone, and `searched` is marked in its text.
function card(row, link, searched, failed) {
  const measure = about.measures[row[MEASURE]];
  const sides = sidesOf(row);
  const [own, other] = sides;
  const facts = [measure?.pack, measure?.title, run.model(own.trial)].filter((each) => each).join(" · ");
  const versus = other ? [" ", make("span", { className: "versus" }, words.against), " ", ...who(measure, other)] : [];
  const toggle = make("span", { className: "toggle" }, words.open);
  const line = make("span", { className: "line" }, make("small", {}, facts), ...who(measure, own), ...versus);
  const element = make("details", { className: "card" }, make("summary", {}, line, differenceOf(measure, row), toggle));
  element.dataset.trial = run.ids[own.trial];
  element.addEventListener("toggle", async () => {
    toggle.textContent = element.open ? words.close : words.open;
    const shown = other?.trial === own.trial ? [own] : sides;
    const texts = element.open ? await Promise.all(shown.map(({ trial }) => run.text(trial))).catch(failed) : null;
    element.querySelector(".body")?.remove();
    if (!texts || !element.open) return;
    const drawn = shown.map((each, place) => side(measure, each, texts[place], texts[1 - place], searched));
    const foot = make("p", { className: "foot" }, make("span", {}, run.ids[own.trial]), make("a", { href: link }, words.link));
    element.append(make("div", { className: "body" }, make("div", { className: "sides" }, ...drawn), foot));
  });
  return element;
}

function side(measure, own, text, otherText, searched) {
  const written = (className, content) => make("span", { className, dir: "auto", lang: text.language }, content);
  const messages = text.messages.map(([role, content], place) => {
    const message = written("message", content);
    // From the end, since one side may have a system prompt that the other lacks.
    if (otherText) mark(message, differences(content, otherText.messages.at(place - text.messages.length)?.[1] ?? ""));
    if (searched) mark(message, occurrences(content, searched), "found");
    return [text.messages.length > 1 && make("span", { className: "role" }, words[role]), message];
  });
  return make(
    "div",
    { className: "side" },
    make("p", { className: "who" }, ...who(measure, own, true)),
    make("p", { className: "prompt" }, ...messages.flat()),
    make("div", { className: "reply" }, make("span", { className: "role" }, words.reply), ...reply(own.trial, text, searched)),
    readings(measure, own.trial, text),
  );
}

function reply(trial, text, searched) {
  const note = (said) => make("p", { className: "note" }, said);
  const typed = (said) => make("p", { className: "typed", dir: "auto" }, said);
  const parts = [text.thinking && make("details", { className: "thinking" }, make("summary", {}, words.thinking), typed(text.thinking))];
  if (text.reply) {
    // The one place where the page takes markup. It comes from the library's renderer, which escapes the reply.
    const rendered = make("div", { className: "markdown", dir: "auto", lang: text.language, innerHTML: text.reply });
    for (const [, , evidence] of text.verdicts ?? []) mark(rendered, quoted(rendered.textContent, evidence));
    if (searched) mark(rendered, occurrences(rendered.textContent, searched), "found");
    parts.push(rendered, run.outcome(trial) === "truncated" && note(words.truncated));
  }
  if (text.probabilities) {
    const chances = Object.entries(text.probabilities).flatMap(([answer, chance]) => [" ", make("span", { className: "value" }, `${answer} ${percent(chance)}`)]);
    parts.push(make("p", {}, words.chances, ...chances));
  } else if (text.likelihood) {
    parts.push(make("p", {}, filled(words.likelihood, { value: decimal(text.likelihood[1] ?? -Infinity) })), typed(text.likelihood[0]));
  } else if (!text.reply) {
    parts.push(note(`${words.silent} (${term(run.outcome(trial))})`), text.error && typed(text.error));
  }
  return parts;
}

// All that was read from a reply, but for the measure that heads it.
function readings(heading, trial, text) {
  const facts = text.values
    .map(([number, value]) => [about.measures[number], value])
    .filter(([measure]) => measure !== heading)
    .map(([measure, value]) => [measure.title, valueWords(measure, value)]);
  if (text.reading && text.reading !== run.verdict(trial)) facts.push([words.reading, term(text.reading)]);
  for (const [label, confidence, evidence, reason] of text.verdicts ?? []) {
    const details = [confidence !== null && filled(words.confidence, { value: decimal(confidence) }), term(reason)].filter((each) => each);
    facts.push([words.verdict, term(run.labels[label]) + (details.length ? ` (${details.join("; ")})` : "")]);
    if (evidence) facts.push([words.evidence, make("mark", {}, evidence.replaceAll("**", ""))]);
  }
  if (text.ratings) facts.push([words.ratings, text.ratings.map(([label, count]) => `${term(run.labels[label])} × ${count}`).join(", ")]);
  return facts.length > 0 && make("dl", {}, ...facts.flatMap(([name, said]) => [make("dt", {}, name), make("dd", { dir: "auto" }, said)]));
}
