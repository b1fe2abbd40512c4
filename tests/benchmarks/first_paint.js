// Milliseconds from navigation to the frame after a matching element is first visible.
(selector) => new Promise((done) => {
  const isThere = (root) => [...root.querySelectorAll("*")].some((node) =>
    (node.matches(selector) && node.checkVisibility({ visibilityProperty: true })) ||
    (node.shadowRoot && isThere(node.shadowRoot)));
  const look = () => requestAnimationFrame(isThere(document) ? () => done(performance.now()) : look);
  look();
})
