// What the browser keeps between visits.

const STORAGE = "monopoly-panel";
const USUAL_VOLUME = 60;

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
