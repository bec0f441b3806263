// Marking words: those that differ between two prompts, the judge's evidence, and what was searched for.
"use strict";

// Past this many pairs of words, all that lies between the shared start and the shared end is marked.
const MOST_COMPARED = 4_000_000;

// The stretches of `text`, as [start, end], whose words `other` does not have in the same order.
function differences(text, other) {
  const [found, others] = [text, other].map((each) => [...each.matchAll(/[\p{L}\p{N}\p{M}_]+/gu)]);
  const [a, b] = [found, others].map((each) => each.map(([word]) => word));
  let [first, endA, endB] = [0, a.length, b.length];
  while (first < endA && first < endB && a[first] === b[first]) first++;
  while (endA > first && endB > first && a[endA - 1] === b[endB - 1]) [endA, endB] = [endA - 1, endB - 1];
  if ((endA - first) * (endB - first) > MOST_COMPARED) endB = first;
  // The length of the longest run of words that both have, from each pair of places on.
  const width = endB - first + 1;
  const shared = new Uint16Array((endA - first + 1) * width);
  const at = (i, j) => (i - first) * width + j - first;
  for (let i = endA - 1; i >= first; i--) {
    for (let j = endB - 1; j >= first; j--) {
      shared[at(i, j)] = a[i] === b[j] ? shared[at(i + 1, j + 1)] + 1 : Math.max(shared[at(i + 1, j)], shared[at(i, j + 1)]);
    }
  }
  const stretches = [];
  for (let i = first, j = first, last = -2; i < endA; ) {
    if (j < endB && a[i] === b[j]) [i, j] = [i + 1, j + 1];
    else if (j < endB && shared[at(i, j + 1)] > shared[at(i + 1, j)]) j++;
    else {
      const start = last === i - 1 ? stretches.pop()[0] : found[i].index;
      stretches.push([start, found[i].index + a[i].length]);
      last = i++;
    }
  }
  return stretches;
}

// Where the evidence stands in a rendered reply. Only letters and digits count, since the evidence is raw Markdown.
function quoted(text, evidence) {
  const letters = (each) => [...each.matchAll(/[\p{L}\p{N}]/gu)];
  const places = letters(text).flatMap((each) => (each[0].length > 1 ? [each.index, each.index + 1] : each.index));
  const wanted = letters(evidence.replace(/^\s*\d+[.)]\s/gm, "")).join("");
  const start = wanted ? letters(text).join("").indexOf(wanted) : -1;
  return start < 0 ? [] : [[places[start], places[start + wanted.length - 1] + 1]];
}

function occurrences(text, wanted) {
  const pattern = new RegExp(wanted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "giu");
  return [...text.matchAll(pattern)].slice(0, 500).map((each) => [each.index, each.index + each[0].length]);
}

// Puts a <mark> on these stretches of the element's text, which are in order.
function mark(element, stretches, className = "") {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  for (let at = 0; walker.nextNode(); at += walker.currentNode.length) nodes.push([walker.currentNode, at]);
  for (const [node, at] of nodes.filter(([each]) => each.data.trim())) {
    for (const [start, end] of [...stretches].reverse()) {
      if (end <= at || start >= at + node.length) continue;
      const range = new Range();
      range.setStart(node, Math.max(0, start - at));
      range.setEnd(node, Math.min(node.length, end - at));
      range.surroundContents(Object.assign(document.createElement("mark"), { className }));
    }
  }
}
