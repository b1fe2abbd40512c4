// What the browser keeps between visits, and its way back to a server that went away.

const STORAGE = "monopoly-panel";

function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE)) ?? {};
  } catch {
    return {};
  }
}

function store(values) {
  try {
    localStorage.setItem(STORAGE, JSON.stringify({ ...stored(), ...values }));
  } catch {
    // With storage blocked the game still works, until the page is reloaded.
  }
}

// These keys say where a reload should come back to. Any others are not ours to touch.
function showInAddress(query) {
  const address = new URL(location.href);
  for (const key of ["room", "editor"]) {
    if (query[key]) address.searchParams.set(key, query[key]);
    else address.searchParams.delete(key);
  }
  history.replaceState(null, "", address);
}

// A restarted server does not know this page's session, so only a reload brings it back to life.
async function reloadOnceServerAnswers() {
  const probe = document.querySelector("script[src*='bokeh']")?.src ?? location.href;
  for (let tries = 0; ; tries++) {
    await new Promise((resolve) => setTimeout(resolve, Math.min(500 + 100 * tries, 3000)));
    const request = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(4000) };
    if ((await fetch(probe, request).catch(() => null))?.ok) return location.reload();
  }
}
