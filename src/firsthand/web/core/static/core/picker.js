// Tries a model as soon as its fields are filled. Every form works without this.
document.addEventListener("change", ({ target }) => {
  const picker = target.closest(".picker");
  if (!picker) return;
  const field = (part) => picker.querySelector(`[data-part="${part}"] :is(input, select, textarea)`);
  const { needs, shows, example } = field("provider").selectedOptions[0].dataset;
  const button = picker.querySelector("[hx-post]");
  button?.dispatchEvent(new CustomEvent("htmx:abort", { bubbles: true }));
  picker.querySelector(".tried")?.replaceChildren();
  if (target === field("provider")) {
    // What was typed for one provider must not go to another.
    for (const part of ["base_url", "key", "http_template"]) field(part).value = "";
    field("model").placeholder = example ?? "";
  } else if (shows && ["model", ...needs.split(" ").filter(Boolean)].every((part) => field(part).value.trim())) {
    // A model with no fields to show would be downloaded, so it waits for the button.
    button?.dispatchEvent(new Event("filled"));
  }
});
