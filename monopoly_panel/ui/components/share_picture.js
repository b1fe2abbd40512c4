const SCALE = 1.5;

async function asFile(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = Object.assign(make("canvas"), { width: SCALE * image.width, height: SCALE * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new File([await new Promise((resolve) => canvas.toBlob(resolve))], "monopoly.png", { type: "image/png" });
}

function mount(model, el) {
  const button = el.appendChild(setAttributes(make("button", "wide", model.label), { type: "button" }));
  // It is made beforehand, as a browser shares only straight after a tap.
  const making = asFile(model.svg);
  button.addEventListener("click", async () => {
    const files = [await making];
    if (navigator.canShare?.({ files })) return navigator.share({ files }).catch(() => {});
    Object.assign(make("a"), { href: URL.createObjectURL(files[0]), download: files[0].name }).click();
  });
}
