// A form's values, on a published page and on a live one: what is typed, and its place in the address.
import { all } from "./dom.js";

/** @param {HTMLInputElement} input one of a guide's variables */
export function typed(input) {
  return input.dataset.syntax === "text" ? input.value : input.value.trim();
}

/**
 * @param {HTMLInputElement[]} inputs
 * @param {string | undefined} name
 */
export function goToField(inputs, name) {
  const input = inputs.find((input) => input.name === name);
  input?.closest("details")?.toggleAttribute("open", true);
  input?.focus();
}

/**
 * Changes the page's query, and that of the links to its other languages. null removes a parameter.
 * @param {Record<string, string | null>} parameters
 */
export function setAddress(parameters) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(parameters)) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  for (const link of all(document, "a[data-language]", HTMLAnchorElement)) link.search = address.search;
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}
