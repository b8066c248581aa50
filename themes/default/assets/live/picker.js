// Offers the cluster's objects under an input. The input still takes any text.
import { make } from "../dom.js";
import { ask, bar } from "./ask.js";

const typingPause = 200;

/**
 * @param {HTMLInputElement} input
 * @param {() => object} question which variable this is, and the values that choose its namespace
 */
export function addPicker(input, question) {
  const list = make("datalist");
  const note = make("p");
  list.id = `${input.id}-options`;
  note.className = "note";
  note.hidden = true;
  input.setAttribute("list", list.id);
  input.after(list, note);

  let current = new AbortController();
  let timer = 0;
  // The browser narrows a whole list by itself; only one that was cut is asked for again.
  let whole = false;

  /** @param {string} typed */
  function refresh(typed) {
    current.abort();
    current = new AbortController();
    ask("options", { ...question(), typed }, ({ options }) => {
      if (!options) return;
      whole = !typed && !options.more;
      note.textContent = options.note ?? "";
      note.hidden = !options.note;
      list.replaceChildren(...options.items.map(({ name, symptom }) => new Option(symptom ? bar.dataset.symptom : "", name)));
    }, current.signal).catch(() => {}); // without suggestions it is a plain input
  }

  input.addEventListener("focus", () => refresh(""));
  input.addEventListener("input", () => {
    clearTimeout(timer);
    if (!whole) timer = setTimeout(() => refresh(input.value.trim()), typingPause);
  });
}
