// Helpers that every script starts with.

function make(tag, className = "", text = "") {
  const node = document.createElement(tag);
  if (className) node.className = className;
  if (text) node.textContent = text;
  return node;
}

function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === "") node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  return node;
}

// Asks the shell for something that only it does: a sound, an announcement, the tab's title.
function tellShell(node, detail) {
  node.dispatchEvent(new CustomEvent("shell-request", { detail, bubbles: true, composed: true }));
}
