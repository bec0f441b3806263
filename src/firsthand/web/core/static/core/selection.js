// Where the selected words stand in a stored text. Each piece of the text on the page says where it starts,
// in `data-at`. Offsets count code points, as the server does: a string's length would count an emoji twice.

// The first text under `selector` that the selection touches, and the part of it that is selected.
export function selectedSpan(selector) {
  const selection = getSelection();
  if (selection.isCollapsed || !selection.rangeCount) return null;
  const range = selection.getRangeAt(0);
  const within = [...document.querySelectorAll(selector)].find((each) => range.intersectsNode(each));
  const parts = [...(within?.querySelectorAll("[data-at]") ?? [])].flatMap((piece) => {
    const node = piece.firstChild;
    if (!node || !range.intersectsNode(node)) return [];
    const from = node === range.startContainer ? range.startOffset : 0;
    const words = node.data.slice(from, node === range.endContainer ? range.endOffset : undefined);
    const start = Number(piece.dataset.at) + [...node.data.slice(0, from)].length;
    return words ? [{ start, end: start + [...words].length, words }] : [];
  });
  if (!parts.length) return null;
  // Selected text has the breaks between cells and lines, but may run on past this text.
  const words = within.contains(range.commonAncestorContainer) ? selection.toString() : parts.map((part) => part.words).join(" ");
  return { within, start: parts[0].start, end: parts.at(-1).end, words };
}
