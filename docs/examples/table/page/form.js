// The new-game form. solo.py supplies its fields and their choices.

import { createButton, createElement, openDialog } from "./dom.js";

/**
 * Opens the form for `fields`. `validateOptions(options)` must resolve to an error message, or to
 * "" if the options are valid. `onSubmit(options)` is called only with valid options.
 */
export function showForm(fields, validateOptions, onSubmit) {
  const rows = fields.map(createFieldRow);
  const getOptions = () => Object.fromEntries(rows.map((row) => [row.name, row.getChoice().value]));
  const errorElement = createElement("p", "error");
  errorElement.role = "alert";
  const content = rows.map((row) => row.element);
  const submitButton = createButton("primary", "Deal", submitForm);
  const dialog = openDialog("New game", content, "Cancel", errorElement, submitButton);
  dialog.onchange = async () => (errorElement.textContent = await validateOptions(getOptions()));

  async function submitForm() {
    const options = getOptions();
    errorElement.textContent = await validateOptions(options);
    if (errorElement.textContent || !dialog.open) return;
    dialog.close();
    onSubmit(options);
  }
}

/** Returns the field's `name`, its `element`, and `getChoice`, which gives the selected choice. */
function createFieldRow({ name, label, about, choices, value }) {
  const select = createElement("select", "", ...choices.map((choice) => new Option(choice.label)));
  select.name = name;
  select.selectedIndex = choices.findIndex((choice) => choice.value === value);
  const getChoice = () => choices[select.selectedIndex];

  const description = createElement("small", "");
  description.id = `about-${name}`;
  select.setAttribute("aria-describedby", description.id);
  select.onchange = () => (description.textContent = [about, getChoice().about].join(" "));
  select.onchange();
  const element = createElement("p", "", createElement("label", "", label, select), description);
  return { name, getChoice, element };
}
