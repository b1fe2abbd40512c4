// Answers from what the page has kept. It is the page that downloads, and chooses the version.
const { scope } = self.registration;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const { mode, url } = event.request;
  const name = url.startsWith(scope) && url.slice(scope.length).split(/[?#]/)[0];
  const isPage = mode === "navigate" && (name === "" || name === "index.html");
  if (!isPage && !/^monopoly-(icon|manifest)[^/]+$/.test(name)) return;
  const kept = caches.match(isPage ? scope : url, { cacheName: `monopoly-panel ${scope}` }).catch(() => null);
  event.respondWith(kept.then((answer) => answer ?? fetch(event.request)));
});

