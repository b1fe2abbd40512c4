// Android shows a page's notifications only through a service worker.
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const tabs = self.clients.matchAll({ type: "window", includeUncontrolled: true });
  event.waitUntil(tabs.then((all) => (all.find((tab) => tab.url === event.notification.data) ?? all[0])?.focus()));
});
