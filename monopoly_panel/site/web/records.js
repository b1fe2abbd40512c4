// The records of `storage/records.py`, in IndexedDB. Call one method at a time.

class Records {
  known = new Set(); // the stored keys that this tab's Python has
  added = new Map(); // these two are waiting to be written
  removed = new Set();

  open() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open("monopoly-panel", 1);
      request.onupgradeneeded = () => request.result.createObjectStore("records");
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }

  async transaction(mode, work) {
    try {
      const transaction = (this.database ??= await this.open()).transaction("records", mode);
      work(transaction.objectStore("records"));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (error) {
      this.database = null; // Safari drops the connection of a tab that has been in the background
      throw error;
    }
  }

  // What others have stored since the last call.
  async changes() {
    const added = {};
    let keys;
    await this.transaction("readonly", (records) => {
      records.getAllKeys().onsuccess = ({ target }) => {
        keys = new Set(target.result);
        for (const key of keys) {
          if (!this.known.has(key)) records.get(key).onsuccess = ({ target }) => (added[key] = target.result);
        }
      };
    });
    const removed = [...this.known].filter((key) => !keys.has(key));
    this.known = keys;
    return { added, removed };
  }

  // If it fails, the next call writes these too.
  async write({ added = {}, removed = [] }) {
    for (const key of removed) this.added.delete(key) || this.removed.add(key);
    for (const [key, record] of Object.entries(added)) this.added.set(key, record);
    await this.transaction("readwrite", (records) => {
      for (const key of this.removed) records.delete(key);
      for (const [key, record] of this.added) records.put(record, key);
    });
    for (const key of this.removed) this.known.delete(key);
    for (const key of this.added.keys()) this.known.add(key);
    this.added.clear();
    this.removed.clear();
  }
}
