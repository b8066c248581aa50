// Runs before the first paint, so that the page never flashes in the other colour scheme.
document.documentElement.classList.add("js");
try {
  const chosen = localStorage.getItem("kubepier-theme");
  if (chosen) document.documentElement.dataset.theme = chosen;
} catch {
  // Storage is switched off: the system's scheme stands.
}
