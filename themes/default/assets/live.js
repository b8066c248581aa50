// Under `serve --cluster`: starts whichever live part the page has.
import { setAddress } from "./fields.js";
import { ask } from "./live/ask.js";
import { startGuide } from "./live/guide.js";
import { startListing } from "./live/listing.js";

// The cookie holds the token from here on, and an address gets copied and shared.
setAddress({ token: null });

const section = document.querySelector("main > .live, .prose > .live");
if (!(section instanceof HTMLElement)) ask("origin", {}, () => {}).catch(() => {});
else if (section.matches("[data-guide]")) startGuide(section);
else startListing(section, section.matches("[data-scan]") ? "scan" : "events");
