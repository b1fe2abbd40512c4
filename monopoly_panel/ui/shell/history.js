// Keeps the browser's history in step with the screens.
//
// An open dialog gets a spare entry, for Back to use up. When the dialog is closed in another way
// the spare stays, since taking it back would race with the next screen, and Back skips over it.

// These change within a place, so Back should not go through each of their values.
const DETAILS = ["move", "board"];

class Trail {
  constructor({ trips, dialogIsOpen, closeDialog, travelled }) {
    Object.assign(this, { trips, dialogIsOpen, closeDialog, travelled });
    this.entry = history.state?.monopoly ?? { id: Math.random() };
    this.hasArrived = false; // whether the server has shown the place that this entry names
    this.place = {};
  }

  write(how, entry, address) {
    this.entry = entry;
    try {
      history[how]({ ...history.state, monopoly: entry }, "", address);
    } catch {
      // Safari allows only so many changes a minute. The next one mends the address.
    }
  }

  show(place = this.place) {
    this.place = place;
    if (place.trips !== this.trips) return;
    const address = new URL(location.href);
    const isElsewhere = place.keys.some(
      (key) => !DETAILS.includes(key) && address.searchParams.get(key) !== (place.query[key] ?? null),
    );
    const isReplay = "move" in place.query !== address.searchParams.has("move");
    const isNew = this.hasArrived && (isElsewhere || isReplay) && String(place.stage) !== this.stage;
    for (const key of place.keys) address.searchParams.delete(key);
    for (const [key, value] of Object.entries(place.query)) address.searchParams.set(key, value);
    if (isNew) this.write(this.entry.spare ? "replaceState" : "pushState", { id: Math.random() }, address);
    else if (address.href !== location.href || !this.hasArrived) this.write("replaceState", this.entry, address);
    this.hasArrived = true;
    this.stage = String(place.stage);
  }

  dialogOpened() {
    if (this.hasArrived && !this.entry.spare) this.write("pushState", { ...this.entry, spare: true });
  }

  moved() {
    const left = this.entry;
    this.entry = history.state?.monopoly ?? { id: Math.random() };
    if (this.entry.id !== left.id) {
      this.trips++;
      this.hasArrived = false;
      return this.travelled();
    }
    this.show();
    if (!left.spare) return;
    if (this.dialogIsOpen()) this.closeDialog();
    else history.back();
  }
}
