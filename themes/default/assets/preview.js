// Reloads the page when the site changes. It asks again and again, because a connection held by each tab would use up
// the six that a browser allows. A reload keeps the address, and so the values, and the scroll position.
import { one } from "./dom.js";

const shown = one(document, "script[data-version]", HTMLScriptElement).dataset.version;
let timer = 0;

async function ask() {
  try {
    const response = await fetch("/_kubepier/version", { cache: "no-store" });
    if (response.ok && (await response.text()) !== shown) return location.reload();
  } catch {
    // The server is stopped; it may come back.
  }
  clearTimeout(timer);
  timer = setTimeout(ask, document.hidden ? 2000 : 200);
}

document.addEventListener("visibilitychange", ask);
timer = setTimeout(ask, 200);
