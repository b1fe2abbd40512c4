(selector) => {
  const found = [];
  (function collect(node) {
    for (const child of (node.shadowRoot ?? node).children) {
      if (child.matches(selector) && child.getClientRects().length) found.push(child);
      collect(child);
    }
  })(document.body);
  return found.map((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return {
      name: node.getAttribute("aria-label") ?? node.textContent,
      x: Math.round(x + width / 2),
      y: Math.round(y + height / 2),
      background: getComputedStyle(node).backgroundColor,
    };
  });
};
