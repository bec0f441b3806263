// Tries a model as soon as its fields are filled. Every form works without this.
for (const picker of document.querySelectorAll(".picker")) {
  const field = (part) => picker.querySelector(`[data-part="${part}"] :is(input, select, textarea)`);
  const button = picker.querySelector("[hx-post]");
  picker.addEventListener("change", (event) => {
    const { needs, shows, example } = field("provider").selectedOptions[0].dataset;
    if (button) htmx.trigger(button, "htmx:abort");
    picker.querySelector(".tried")?.replaceChildren();
    if (event.target === field("provider")) {
      // What was typed for one provider must not go to another.
      for (const part of ["base_url", "key", "http_template"]) field(part).value = "";
      field("model").placeholder = example ?? "";
      return;
    }
    // The other fields do not change what an audit costs, so it need not be counted again.
    event.stopPropagation();
    // A provider that shows no fields would download the model, so it waits for the button.
    const needed = ["model", ...(needs ? needs.split(" ") : [])];
    if (button && shows && needed.every((part) => field(part).value.trim())) htmx.trigger(button, "filled");
  });
}
