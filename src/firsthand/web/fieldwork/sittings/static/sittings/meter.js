// What is left of the sitting, and the warning before it ends.
const byId = (id) => document.getElementById(id);

document.addEventListener("care:status", ({ detail: status }) => {
  if (!byId("meter")) return;
  const isOver = status.barrier === "no_sitting";
  byId("minutes-left").textContent = status.minutes_left;
  byId("replies-left").textContent = status.replies_left;
  byId("meter").hidden = isOver;
  byId("nearly-over").hidden = isOver || status.minutes_left > 3;
  byId("time-over")?.toggleAttribute("hidden", !isOver);
});
