// Leaves an alias for its page, or the site's root for the reader's language, keeping the query and the anchor.
{
  const { to = "", languages = "" } = document.currentScript?.dataset ?? {};
  const offered = [...languages.matchAll(/(\S+?)=(\S+)/g)].map(([, tag, address]) => ({ tag: tag.toLowerCase(), address }));
  const wanted = [...navigator.languages];
  try {
    wanted.unshift(localStorage.getItem("kubepier-language") ?? "");
  } catch {
    // Storage is switched off: the browser's languages stand.
  }
  const best = wanted
    .map((tag) => tag.toLowerCase())
    .map((tag) => offered.find((o) => o.tag === tag) ?? offered.find((o) => o.tag.split("-")[0] === tag.split("-")[0]))
    .find(Boolean);
  location.replace((best?.address ?? to) + location.search + location.hash);
}
