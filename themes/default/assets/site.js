// What every page does. A page can be read and navigated without it.
import "./copy.js";
import { all, onClick, one } from "./dom.js";

const root = document.documentElement;
const header = one(document, ".top", HTMLElement);

/**
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
  try {
    localStorage.setItem(`kubepier-${key}`, value);
  } catch {
    // Storage is switched off: the choice lasts for this page.
  }
}

function offerDarkTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const show = () => document.querySelector("[data-toggle-dark]")?.setAttribute("aria-pressed", String(isDark()));
  onClick("[data-toggle-dark]", () => {
    remember("theme", (root.dataset.theme = isDark() ? "light" : "dark"));
    show();
  });
  system.addEventListener("change", show);
  show();
}

function offerLanguages() {
  const menu = document.querySelector(".languages");
  if (!(menu instanceof HTMLDetailsElement)) return;
  onClick("[data-language]", (link) => {
    remember("language", link.lang);
    if (link instanceof HTMLAnchorElement) link.hash = location.hash;
  });
  onClick("html", () => {
    if (!menu.matches(":hover, :focus-within")) menu.open = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    one(menu, "summary", HTMLElement).focus();
  });
}

function offerSearch() {
  const dialog = document.querySelector("[data-search]");
  if (!(dialog instanceof HTMLDialogElement)) return;
  const open = () => {
    if (!dialog.open) dialog.showModal();
    one(dialog, "input", HTMLInputElement).select();
    import("./search.js");
  };
  onClick("[data-open-search]", open);
  document.addEventListener("keydown", (event) => {
    // The code, and not the letter, so that it works on a Cyrillic layout too.
    if ((event.key !== "k" && event.code !== "KeyK") || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    open();
  });
}

/** The header grows with the live bar, and what sticks under it must follow. */
function measureHeader() {
  const sheet = new CSSStyleSheet();
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  new ResizeObserver(() => sheet.replaceSync(`:root{--top:${header.offsetHeight}px}`)).observe(header);
}

/**
 * Scrolls a panel, and never the page, to show one of its links.
 * @param {HTMLElement} link
 */
function reveal(link) {
  const panel = link.closest("nav");
  if (panel && (link.offsetTop < panel.scrollTop || link.offsetTop + link.offsetHeight > panel.scrollTop + panel.clientHeight)) {
    panel.scrollTop = link.offsetTop - panel.clientHeight / 2;
  }
}

function followReading() {
  const links = all(document, ".toc a", HTMLAnchorElement);
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  /** @type {HTMLAnchorElement | undefined} */
  let current;
  const mark = () => {
    const line = header.offsetHeight + 80;
    const reached = links[headings.findLastIndex((heading) => heading && heading.getBoundingClientRect().top <= line)];
    if (reached === current) return;
    current?.removeAttribute("aria-current");
    current = reached;
    current?.setAttribute("aria-current", "location");
    if (current) reveal(current);
  };
  addEventListener("scroll", mark, { passive: true });
  mark();
  onClick(".toc:popover-open a", (link) => link.closest("nav")?.hidePopover());
}

offerDarkTheme();
offerLanguages();
offerSearch();
measureHeader();
followReading();
all(document, ".sidebar [aria-current]", HTMLElement).forEach(reveal);
