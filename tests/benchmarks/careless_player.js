// Starts a game of four at Instant speed, and plays until somebody has won. Gives its moves.
(names) => new Promise((done) => {
  const find = (selector, root = document) => [...root.querySelectorAll("*")].flatMap((node) =>
    node.shadowRoot ? find(selector, node.shadowRoot) : node.matches(selector) && node.offsetParent ? [node] : []);
  const opening = ["Play here", "Add bot", "Add bot", "Start game"];
  let isInstant = false;
  const timer = setInterval(() => {
    const shown = find("button:not([aria-disabled], .space)");
    const named = (name) => shown.find((button) => (button.ariaLabel ?? button.textContent.trim()) === name);
    if (opening.length) return named(opening[0]) && named(opening.shift()).click();
    if (!isInstant) {
      const speed = find("select").find((select) => select.textContent.includes("Instant"));
      if (!speed) return;
      speed.value = "Instant";
      isInstant = speed.dispatchEvent(new Event("change"));
    }
    if (!named("Rematch")) return names.map(named).find(Boolean)?.click();
    clearInterval(timer);
    done(find(".board")[0].dataset.move);
  }, 300);
})
