// An unanswered alert shows in the tab's title and sounds until someone acknowledges it.
import "./live.js";

const watch = document.getElementById("watch");
const muted = document.getElementById("muted");
const title = document.title;
let audio;
let heard = 0;
let soundedAt = 0;

const mayPlay = () => audio?.state === "running" || navigator.userActivation?.hasBeenActive;

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  // Tones that cannot play now would all sound together later.
  if (!mayPlay()) return;
  [660, 880, 660].forEach((pitch, step) => {
    const start = audio.currentTime + step * 0.22;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  });
}

function announce() {
  const count = Number(watch.dataset.unanswered ?? 0);
  document.title = count ? `(${count}) ${watch.querySelector("strong").textContent} · ${title}` : title;
  const gap = watch.dataset.sound === "urgent" ? 5000 : 15000;
  if (count && watch.dataset.sound && (count > heard || Date.now() - soundedAt > gap)) {
    soundedAt = Date.now();
    chime();
  }
  heard = count;
  // A new context takes a moment to say whether it may play.
  muted.hidden = !watch.dataset.sound || !audio || mayPlay();
  if (watch.dataset.sound) audio ??= new AudioContext();
}

document.body.addEventListener("htmx:afterSwap", announce);
setInterval(announce, 1000);
document.addEventListener("click", (event) => {
  // A browser allows sound only after a click.
  if (event.target.closest("[data-test-sound]")) chime();
  else audio?.resume();
  muted.hidden = true;
});
