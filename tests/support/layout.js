// What is wrong with a table's layout on a phone: a list of sentences, empty if nothing is.
(size) => {
  const all = [];
  (function collect(node) {
    for (const child of (node.shadowRoot ?? node).children) all.push(child), collect(child);
  })(document.body);
  const shown = (selector) => all.filter((node) => node.matches(selector) && node.getClientRects().length);
  const parent = (node) => node.parentElement ?? node.parentNode?.host;
  const within = (node, outer) => Boolean(node) && (node === outer || within(parent(node), outer));
  const name = (node) => `${node.className || node.localName} "${(node.ariaLabel ?? node.textContent).slice(0, 30)}"`;
  const box = (node) => node.getBoundingClientRect();
  const textBox = (node) => {
    const range = new Range();
    range.selectNodeContents(node);
    return range.getBoundingClientRect();
  };
  const holds = (outer, inner, slack = 1) =>
    inner.left >= outer.left - slack && inner.right <= outer.right + slack &&
    inner.top >= outer.top - slack && inner.bottom <= outer.bottom + slack;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const topmost = (x, y, root = document) => {
    const node = root.elementFromPoint(x, y);
    return node?.shadowRoot && node.shadowRoot !== root ? topmost(x, y, node.shadowRoot) : node;
  };
  const screen = { left: 0, top: 0, right: size.width, bottom: size.height };
  const faults = [];
  const reachable = (node) => {
    const { left, right, top, bottom } = box(node);
    const hits = [top + 4, bottom - 4].map((y) => topmost((left + right) / 2, y));
    if (!holds(screen, box(node))) faults.push(`${name(node)} is out of view`);
    else if (!hits.every((hit) => within(hit, node))) faults.push(`${name(node)} is covered`);
  };

  if (innerWidth !== size.width) faults.push(`the page is ${innerWidth} wide`);
  if (document.documentElement.scrollHeight > size.height + 1) faults.push("the page scrolls");
  const [board] = shown(".board");
  const [dialog] = shown("dialog[open]");
  if (!holds(screen, box(board))) faults.push("the board is out of view");
  const buttonsOf = (scope) => shown("button").filter((node) => within(node, scope));
  const scopes = dialog ? shown(".footer") : shown(shown(".asking").length ? ".lesson" : ".main, .tools, .lesson");
  scopes.flatMap(buttonsOf).forEach(reachable);
  if (dialog && !holds(screen, box(dialog))) faults.push("the dialog is out of view");

  const middle = [...shown(".middle :is(.title, .dice, .status, .timer, .note, .feed)"), ...buttonsOf(shown(".main")[0])];
  middle.forEach((node, at) => {
    for (const other of middle.slice(at + 1)) {
      if (overlap(box(node), box(other))) faults.push(`${name(node)} meets ${name(other)}`);
    }
  });
  for (const node of shown(".space :is(.name, .short, .figure)")) {
    const [long, room] = node.closest(".top, .bottom") ? [node.scrollHeight, node.clientHeight] : [node.scrollWidth, node.clientWidth];
    const isShortened = box(board).width >= 348 && node.matches(".short") && long > room;
    if (isShortened || !holds(box(node.closest(".face")), box(node), 1)) faults.push(`${name(node)} is cut`);
  }
  for (const node of all.filter((it) => it.getClientRects().length)) {
    const hasText = [...node.childNodes].some((it) => it.nodeType === Node.TEXT_NODE && it.data.trim());
    const drawn = ["::before", "::after"].filter((it) => /^(attr|"[^"])/.test(getComputedStyle(node, it).content));
    for (const part of hasText ? [null, ...drawn] : drawn) {
      if (parseFloat(getComputedStyle(node, part).fontSize) < 9) faults.push(`${name(node)} is under 9 pixels`);
    }
  }
  for (const token of shown(".token")) {
    if (shown(".space .band").some((band) => overlap(box(token), box(band)))) faults.push(`${name(token)} hides a band`);
  }
  for (const node of shown("button:not(.space), .player, .scroller, .side, .title")) {
    if (node.scrollWidth > node.clientWidth + 1) faults.push(`${name(node)} is cut`);
  }
  for (const node of shown(".player :is(b, .cash)")) {
    if (!holds(box(node.closest(".player")), textBox(node), 2)) faults.push(`${name(node)} is cut`);
  }
  return faults;
};
