// Asks Python where the game is every few seconds, and whenever the device wakes. So the page
// learns that it is behind, or cut off, even when the browser says nothing of it.

const TICK = 1000;
const ASK_AFTER = 3; // ticks without a sign of life
const ASK_AFTER_LOSS = 10;
// Or else the server would think that nobody is here. In milliseconds, as hidden tabs tick slowly.
const LONGEST_SILENCE = 30000;
const PATIENCE = { served: 12, notebook: 4, woken: 4, loading: 120 };

class Connection {
  constructor({ served, canBeLost = true, ask, shown, setLost }) {
    Object.assign(this, { served, canBeLost, send: ask, shown, setLost });
    this.quiet = this.unasked = this.redraws = this.grace = this.askedAt = 0;
    this.patience = null; // the ticks left for an answer, while one is awaited
    this.expected = null;
  }

  ask(patience = this.served ? PATIENCE.served : PATIENCE.notebook, extras = {}) {
    [this.unasked, this.askedAt] = [0, Date.now()];
    this.patience ??= patience;
    try {
      this.send(extras);
    } catch {
      // A restarted kernel's line refuses it, and the missing answer says as much.
    }
  }

  wake() {
    this.patience = PATIENCE.woken;
    this.ask();
  }

  // On a slow link a file keeps the questions waiting, and a reload would lose it.
  fileUnderWay() {
    this.grace = PATIENCE.loading;
  }

  // Time is counted in ticks, which stop while the device sleeps.
  tick() {
    this.quiet++;
    this.unasked++;
    if (this.expected) this.compare();
    if (--this.grace < 0 && this.patience !== null && --this.patience <= 0) this.lose();
    const isQuiet = Math.min(this.quiet, this.unasked) >= (this.isLost ? ASK_AFTER_LOSS : ASK_AFTER);
    if (isQuiet || Date.now() - this.askedAt > LONGEST_SILENCE) this.ask();
  }

  heard(answer = null) {
    this.quiet = 0;
    this.patience = null;
    this.expected = answer && { ...answer, ticks: 2 };
    if (this.isLost) this.setLost((this.isLost = false));
  }

  // What came with the answer gets a moment to be drawn. Any later update ends the comparison.
  compare() {
    const { screen, move } = this.shown();
    // A board that only illustrates has a move too, of which Python says nothing.
    const isAtMove = move === undefined || Number(move) === (this.expected.move ?? Number(move));
    if (screen === this.expected.screen && isAtMove) {
      [this.expected, this.redraws] = [null, 0];
    } else if (--this.expected.ticks <= 0) {
      this.expected = null;
      if (++this.redraws > 3 && this.served) location.reload();
      else this.ask(undefined, { redraw: true });
    }
  }

  lose() {
    if (this.isLost || !this.canBeLost) return;
    this.setLost((this.isLost = true));
    if (this.served) this.reloadOnceServerAnswers();
  }

  // A restarted server does not know this page's session, so only a reload brings it back to life.
  async reloadOnceServerAnswers() {
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const probe = document.querySelector("script[src*='bokeh']")?.src ?? location.href;
    for (let tries = 0; this.isLost; tries++) {
      const request = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(4000) };
      const isUp = (await fetch(probe, request).catch(() => null))?.ok;
      // A server that was only slow answers on the socket at about the same time.
      await pause(isUp ? 500 : Math.min(500 + 100 * tries, 3000));
      if (isUp && this.isLost) return location.reload();
    }
  }
}
