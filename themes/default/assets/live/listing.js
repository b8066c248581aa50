// The home page's scan and the events page: a form, kept in the address, and its answer.
import { one } from "../dom.js";
import { setAddress } from "../fields.js";
import { Panel } from "./panel.js";
import { addPicker } from "./picker.js";

/**
 * @param {HTMLElement} section
 * @param {"scan" | "events"} route
 */
export function startListing(section, route) {
  const panel = new Panel(section);
  const form = one(section, "form.values", HTMLFormElement);
  const fields = [...form.elements].filter((field) => field instanceof HTMLInputElement || field instanceof HTMLSelectElement);
  const query = new URLSearchParams(location.search);
  for (const field of fields) field.value = query.get(field.name) ?? "";

  // Until the reader chooses, the server reads as widely as they may. An empty NAMESPACE means all.
  let namespaceChosen = query.has("NAMESPACE");
  const namespaceField = one(form, "[name=NAMESPACE]", HTMLInputElement);
  addPicker(namespaceField, () => ({}));

  function look() {
    const { NAMESPACE, ...rest } = Object.fromEntries(fields.map((field) => [field.name, field.value.trim()]));
    const namespace = namespaceChosen ? (NAMESPACE ?? "") : null;
    setAddress({ NAMESPACE: namespace, ...Object.fromEntries(Object.entries(rest).map(([name, value]) => [name, value || null])) });
    panel.show(route, { namespace, ...rest }, ({ vars }) => {
      if (!vars?.NAMESPACE || namespaceChosen) return;
      namespaceField.value = vars.NAMESPACE;
      namespaceChosen = true;
    });
  }

  namespaceField.addEventListener("input", () => (namespaceChosen = true));
  form.addEventListener("submit", (event) => (event.preventDefault(), look()));
  form.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && look());
  look();
}
