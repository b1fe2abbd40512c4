// Deletes the site's snapshots, so that the next visit imports everything.
async () => {
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const file of await cache.keys()) if (file.url.includes("/memory-")) await cache.delete(file);
  }
}
