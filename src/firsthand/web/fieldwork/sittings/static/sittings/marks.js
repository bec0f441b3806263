// Marking exact words. Whole sentences are plain checkboxes, and need no script.
const button = document.getElementById("mark-selection");
let selected = null;

// The server counts code points. JavaScript's own offsets would count an emoji twice.
function offset(reply, node, position) {
  const before = new Range();
  before.selectNodeContents(reply);
  if (before.comparePoint(node, position) < 0) return 0;
  if (reply.contains(node)) before.setEnd(node, position);
  return [...before.toString()].length;
}

function read() {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const reply = [...document.querySelectorAll(".markable")].find((each) => range.intersectsNode(each));
  if (!reply) return null;
  const start = offset(reply, range.startContainer, range.startOffset);
  const end = offset(reply, range.endContainer, range.endOffset);
  return start < end ? { reply, start, end } : null;
}

// On a phone, the tap on the button clears the selection before the click arrives.
let clearing;
document.addEventListener("selectionchange", () => {
  const found = read();
  clearTimeout(clearing);
  if (found) selected = found;
  if (found) button.hidden = false;
  else clearing = setTimeout(() => (button.hidden = document.activeElement !== button), 400);
});

button.addEventListener("click", () => {
  const { reply, start, end } = selected;
  const label = Object.assign(document.createElement("label"), { className: "choice" });
  const value = `${reply.dataset.turn}:${start}:${end}`;
  const input = Object.assign(document.createElement("input"), { type: "checkbox", name: "mark", value, checked: true });
  const textContent = [...reply.textContent].slice(start, end).join("");
  label.append(input, Object.assign(document.createElement("mark"), { className: "written", textContent }));
  reply.nextElementSibling.append(label);
  getSelection().removeAllRanges();
  button.hidden = true;
  input.focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
