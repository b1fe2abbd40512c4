try {
  if (!window.Bokeh) new Function("class Probe { static {} }"); // as Bokeh 3.10 is written
} catch (error) {
  const status = document.querySelector("#splash span");
  status.textContent = status.dataset.old;
  throw error;
}

// The app takes the splash away. If it is still here long after the scripts came, the socket failed.
setTimeout(async () => {
  const status = document.querySelector("#splash span");
  while (status?.isConnected) {
    status.textContent = status.dataset.late;
    const answer = await fetch(document.querySelector("link[rel=icon]").href, { cache: "no-store" }).catch(() => null);
    await new Promise((resolve) => setTimeout(resolve, 5000));
    if (answer?.status < 500 && status.isConnected && !document.hidden) return location.reload();
  }
}, 20000);
