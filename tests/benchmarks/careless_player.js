// Plays until somebody has won. Playwright's own searches would leave 100 MB of garbage in the tab.
(names) => new Promise((done) => {
  const buttons = (root) => [...root.querySelectorAll("*")].flatMap((node) =>
    node.shadowRoot ? buttons(node.shadowRoot) : node.matches("button:not([aria-disabled], .space)") && node.offsetParent ? [node] : []);
  const timer = setInterval(() => {
    const shown = buttons(document);
    const named = (name) => shown.find((button) => button.ariaLabel === name);
    if (named("Rematch")) return done(clearInterval(timer));
    names.map(named).find(Boolean)?.click();
  }, 300);
})
