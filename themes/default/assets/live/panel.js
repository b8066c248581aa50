// The part of a live page that shows a result: its progress, the result itself, and its report.
import { all, one } from "../dom.js";
import { ask, bar } from "./ask.js";

/** @typedef {import("./ask.js").Message} Message */

export class Panel {
  #progress;
  #result;
  #section;
  #current = new AbortController();
  /** @type {Map<string, boolean>} which folded parts the reader has opened or closed */
  #chosen = new Map();

  /** @param {HTMLElement} section */
  constructor(section) {
    this.#section = section;
    this.#progress = one(section, "[data-progress]", HTMLElement);
    this.#result = one(section, "[data-result]", HTMLElement);
    section.addEventListener("click", ({ target }) => {
      if (!(target instanceof Element)) return;
      if (target.closest("[data-open-report]")) one(section, "[data-report]", HTMLDialogElement).showModal();
      const part = target.closest("summary")?.parentElement;
      if (part instanceof HTMLDetailsElement && part.dataset.part) this.#chosen.set(part.dataset.part, !part.open);
    });
  }

  /**
   * Asks a question in place of the one before, which is cancelled.
   * @param {string} route
   * @param {object} question
   * @param {(message: Message) => void} [receive]
   * @returns {Promise<boolean>} false if a newer question took its place
   */
  async show(route, question, receive) {
    this.#current.abort();
    const { signal } = (this.#current = new AbortController());
    this.#say(bar.dataset.running);
    this.#setReport("");
    this.#section.setAttribute("aria-busy", "true");
    this.#result.toggleAttribute("data-stale", true);
    try {
      await ask(route, question, (message) => (this.#receive(message), receive?.(message)), signal);
      this.#say("");
    } catch {
      if (signal.aborted) return false;
      this.fail();
    }
    this.#section.removeAttribute("aria-busy");
    return true;
  }

  /** Says that the server gave no whole answer, so that what is shown is not taken for the present. */
  fail() {
    this.#say(bar.dataset.lost, true);
    this.#result.toggleAttribute("data-stale", true);
  }

  /**
   * @param {string | undefined} text
   * @param {boolean} [failed]
   */
  #say(text, failed = false) {
    this.#progress.textContent = text ?? "";
    this.#progress.toggleAttribute("data-failed", failed);
  }

  /** @param {Message} message */
  #receive({ progress, result, report }) {
    if (progress) this.#say(progress);
    if (report) this.#setReport(report);
    if (!result) return;
    this.#result.innerHTML = result.html;
    this.#result.dataset.verdict = result.verdict;
    this.#result.removeAttribute("data-stale");
    for (const part of all(this.#result, "[data-part]", HTMLDetailsElement)) part.open = this.#chosen.get(part.dataset.part ?? "") ?? part.open;
    for (const time of all(this.#result, "time", HTMLTimeElement)) {
      const instant = new Date(time.dateTime);
      time.title = instant.toLocaleString(document.documentElement.lang);
      if (!time.hasAttribute("data-age")) time.textContent = clock(instant);
    }
    const announcer = one(document, "[data-announce]", HTMLElement);
    if (announcer.textContent !== result.summary) announcer.textContent = result.summary;
  }

  /** @param {string} markdown */
  #setReport(markdown) {
    for (const button of all(this.#section, "[data-open-report]", HTMLButtonElement)) button.disabled = !markdown;
    for (const dialog of all(this.#section, "[data-report]:not([open])", HTMLDialogElement)) {
      const link = one(dialog, "[data-download]", HTMLAnchorElement);
      one(dialog, "code", HTMLElement).textContent = markdown;
      URL.revokeObjectURL(link.href);
      link.href = URL.createObjectURL(new Blob([markdown], { type: "text/markdown" }));
    }
  }
}

/** @param {Date} instant */
export function clock(instant) {
  return instant.toLocaleTimeString(document.documentElement.lang);
}
