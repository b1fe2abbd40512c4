// Short synthesised sounds. Each note is [hertz, start, seconds], and 0 hertz is a rattle.
const SOUNDS = {
  roll: [[0, 0, 0.05], [0, 0.09, 0.04], [0, 0.17, 0.05], [0, 0.28, 0.03]],
  step: [[330, 0, 0.035]],
  pay: [[988, 0, 0.07], [1319, 0.07, 0.2]],
  card: [[523, 0, 0.08], [659, 0.08, 0.14]],
  jail: [[196, 0, 0.18], [147, 0.18, 0.35]],
  turn: [[1568, 0, 0.09], [1568, 0.13, 0.3]], // a rickshaw's bell
  win: [[523, 0, 0.14], [659, 0.14, 0.14], [784, 0.28, 0.14], [1047, 0.42, 0.5]],
};
let speaker = null;
const lastPlayed = {};

// iOS lets sound start, or go on after a call or a lock, only from inside a tap.
function wakeSpeaker() {
  speaker ??= new AudioContext();
  if (speaker.state !== "running") speaker.resume().catch(() => {});
}

function playSound(name) {
  const isEcho = performance.now() - (lastPlayed[name] ?? 0) < 80;
  if (!SOUNDS[name] || isEcho || speaker?.state !== "running") return;
  lastPlayed[name] = performance.now();
  const loudness = 0.25 * (Number(stored().volume ?? USUAL_VOLUME) / 100) ** 2;
  if (!(loudness > 0)) return;
  for (const [hertz, start, seconds] of SOUNDS[name]) {
    const tone = new OscillatorNode(speaker, {
      type: hertz ? "triangle" : "square",
      frequency: hertz || 140 + 160 * Math.random(),
    });
    const volume = new GainNode(speaker, { gain: 0 });
    const at = speaker.currentTime + start;
    volume.gain.setValueAtTime(loudness, at);
    volume.gain.exponentialRampToValueAtTime(loudness / 90, at + seconds);
    tone.connect(volume).connect(speaker.destination);
    tone.start(at);
    tone.stop(at + seconds);
  }
}

// A browser allows it only once the page has been touched.
function vibrate() {
  if (speaker && stored().vibration !== "off") navigator.vibrate?.([60, 60, 60]);
}

async function notify(title, body, worker) {
  if (!stored().notify || window.Notification?.permission !== "granted") return;
  const options = { body, tag: "monopoly-turn", renotify: true, data: location.href };
  try {
    new Notification(title, options).onclick = () => window.focus();
  } catch {
    // Android has no such constructor.
    const registration = await navigator.serviceWorker.register(worker);
    const show = () => registration.active && registration.showNotification(title, options);
    if (!show()) registration.installing?.addEventListener("statechange", show);
  }
}
