// A range input with one value in flight: the newest is sent when Python has drawn the last.
const LOST_ECHO_MS = 1500;
const PHONE = matchMedia("(max-width: 640px)");

function build(parent, pace) {
  const root = document.createElement("div");
  root.className = "lr-slider";
  root.innerHTML = `<div class="lr-names"><span></span><output aria-live="off"></output></div>
    <div class="lr-track">${pace ? "<button>Back</button><button>Play</button><button>Next</button>" : ""}
    <input type="range" min="0" step="1"></div>`;
  parent.append(root);
  const input = root.querySelector("input");
  const [back, play, next] = root.querySelectorAll("button");
  const slider = root.state = { root, input, flying: null, sent: null, dragging: false, playing: false };

  slider.show = () => {
    const name = slider.names[input.valueAsNumber];
    root.querySelector("output").textContent = name;
    input.setAttribute("aria-valuetext", name);
    input.style.setProperty("--filled", input.valueAsNumber / (input.max || 1));
  };
  slider.send = (atOnce) => {
    if ((slider.flying && !atOnce) || input.valueAsNumber === slider.sent) return;
    slider.sent = input.valueAsNumber;
    slider.flying = Math.random().toString(36).slice(2);
    const move = { of: slider.key, value: slider.sent, id: slider.flying };
    slider.report("move", move);
    dispatchEvent(new CustomEvent("linreg-move", { detail: move }));
    clearTimeout(slider.lost);
    slider.lost = setTimeout(() => root.isConnected && (slider.send(true) || (slider.overdue = true)), LOST_ECHO_MS);
    slider.overdue = false;
    return true;
  };
  const moved = () => {
    slider.show();
    slider.send(slider.overdue);
  };
  const goTo = (value) => {
    input.value = value;
    moved();
  };
  const setPlaying = (playing) => {
    clearInterval(slider.clock);
    slider.playing = playing;
    play.textContent = playing ? "Pause" : "Play";
    if (!playing) return;
    const tick = () => {
      if (!root.isConnected || input.value === input.max) setPlaying(false);
      else if (!slider.flying) goTo(input.valueAsNumber + 1);
    };
    slider.clock = setInterval(tick, 1000 * pace);
    goTo(input.value === input.max ? 0 : input.valueAsNumber + 1);
  };

  input.oninput = moved;
  input.onpointerdown = () => (slider.dragging = true);
  input.onpointerup = input.onpointercancel = () => {
    slider.dragging = false;
    slider.send(true);
  };
  if (pace) {
    back.onclick = () => (setPlaying(false), goTo(input.valueAsNumber - 1));
    next.onclick = () => (setPlaying(false), goTo(input.valueAsNumber + 1));
    play.onclick = () => setPlaying(!slider.playing);
  }
  return slider;
}

// On a phone the sidebar covers the charts, so its slider moves to the foot of the screen.
function dock(root, home) {
  const place = PHONE.matches ? home.closest(".stApp") : home;
  if (!place) return;
  if (root.parentElement !== place) place.append(root);
  root.classList.toggle("lr-docked", PHONE.matches);
  for (const name of PHONE.matches ? ["--st-primary-color", "--st-background-color"] : []) {
    root.style.setProperty(name, getComputedStyle(home).getPropertyValue(name));
  }
  if (!PHONE.matches) root.removeAttribute("style");
}

export default function ({ parentElement, data, setStateValue }) {
  if (parentElement.slider?.key !== data.key) {
    parentElement.slider?.root.remove();
    parentElement.slider = Object.assign(build(parentElement, data.pace), { key: data.key });
  }
  const { slider } = parentElement;
  const { input } = slider;
  if (data.docks) {
    for (const old of document.querySelectorAll(".lr-docked")) if (old !== slider.root) old.remove();
    (PHONE.onchange = () => dock(slider.root, parentElement))();
  }
  Object.assign(slider, { names: data.names, report: setStateValue });
  slider.root.querySelector("span").textContent = data.label;
  input.setAttribute("aria-label", data.label);
  input.max = data.names.length - 1;
  input.disabled = data.disabled;

  if (slider.flying && slider.flying === data.echo) {
    clearTimeout(slider.lost);
    slider.flying = null;
    dispatchEvent(new Event("linreg-echo"));
    slider.send();
  }
  if (!slider.flying && !slider.dragging) input.value = slider.sent = data.value;
  slider.show();
}
