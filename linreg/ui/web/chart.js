// A Plotly chart on a node that stays, so that an update neither flickers nor loses the user's view.
const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };

// The user's zoom or camera for each view, kept across tabs and pages.
const views = (window.linregViews ??= new Map());

function plotly() {
  return (window.linregPlotly ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    // Relative, so that it holds behind a proxy's path too.
    Object.assign(script, { src: PLOTLY, onload: () => resolve(window.Plotly), onerror: reject });
    document.head.append(script);
  }));
}

function isDark(node) {
  const hex = getComputedStyle(node).getPropertyValue("--st-background-color").trim();
  return parseInt(hex.slice(1, 3), 16) < 128;
}

function themed(text, dark) {
  return dark ? text.replace(/("|"color:)rgba\((\d+,\d+,\d+),/g, (_, at, rgb) => `${at}rgba(${DARK[rgb] ?? rgb},`) : text;
}

function setHtml(node, html) {
  if (node.shown !== html) node.innerHTML = node.shown = html;
}

function build(parent) {
  const root = document.createElement("figure");
  root.innerHTML = `<figcaption></figcaption><div class="lr-frame"><div></div><button hidden>Reset view</button></div><p></p>`;
  parent.append(root);
  const [caption, frame, note] = root.children;
  const chart = { root, caption, frame, note, plot: frame.firstChild, reset: frame.lastChild };
  chart.reset.onclick = () => resetView(chart);
  const removal = new AbortController();
  acceptEarly(chart, removal.signal);
  chart.observer = new ResizeObserver(() => {
    if (!root.isConnected) {
      chart.observer.disconnect();
      removal.abort();
      window.Plotly?.purge(chart.plot);
    } else schedule(chart);
  });
  chart.observer.observe(frame);
  return chart;
}

function resetView(chart) {
  views.delete(chart.data.view);
  Object.assign(chart, { drawn: null, view: null });
  schedule(chart);
}

function keep(chart, change) {
  views.set(chart.view, { ...views.get(chart.view), ...change });
  chart.reset.hidden = false;
}

function listen(chart) {
  const { plot } = chart;
  plot.on("plotly_relayout", (change) => {
    for (const key of Object.keys(change)) {
      const axis = key.match(/^([xy]axis\d*)\.range/)?.[1];
      if (axis) keep(chart, { [axis]: [...plot.layout[axis].range] });
      if (key === "scene.camera") keep(chart, { camera: change[key] });
    }
  });
  plot.on("plotly_doubleclick", () => resetView(chart));
  const pick = (event) => {
    const points = (event?.points ?? []).map((point) => point.customdata).filter((value) => value !== undefined);
    if (chart.data.pickable && points.length) chart.report("pick", points);
  };
  plot.on("plotly_click", pick);
  plot.on("plotly_selected", pick);
}

function draw(chart, Plotly) {
  const { data, plot, frame } = chart;
  const [width, height] = [frame.clientWidth, frame.clientHeight];
  const drawn = [data.figure, data.view, chart.dark, width, height].join();
  if (!data.figure || !width || drawn === chart.drawn) return;
  chart.drawn = drawn;

  const { data: traces, layout } = JSON.parse(themed(data.figure, chart.dark));
  const { camera, ...ranges } = views.get(data.view) ?? {};
  for (const [axis, range] of Object.entries(ranges)) if (layout[axis]) layout[axis].range = [...range];
  // The scene's own camera is newer than the one kept while it is still coasting.
  const turning = chart.view === data.view && plot._fullLayout?.scene?._scene?.getCamera();
  if (layout.scene) {
    // A narrow frame needs a step back.
    for (const axis of "xyz") layout.scene.camera.eye[axis] *= Math.max(1, (1.08 * height) / width);
    layout.scene.camera = (camera && turning) || camera || layout.scene.camera;
  }
  chart.view = data.view;
  chart.reset.hidden = !views.has(data.view);
  // On a touch screen, a drag has to scroll the page.
  if (!layout.scene && matchMedia("(pointer: coarse)").matches) layout.dragmode = false;

  const isNew = !plot.on;
  Plotly.react(plot, traces, { ...layout, width, height }, { ...CONFIG, scrollZoom: false }).then(() => {
    chart.root.dataset.draws = Number(chart.root.dataset.draws ?? 0) + 1;
  });
  if (isNew) listen(chart);
}

const waiting = new Set();

// All the charts of one update are drawn together, after their words have settled the page's layout.
function schedule(chart) {
  if (!waiting.size) {
    plotly().then((Plotly) => {
      const charts = [...waiting];
      waiting.clear();
      for (const each of charts) draw(each, Plotly);
    });
  }
  waiting.add(chart);
}

function show(chart, data) {
  chart.data = data;
  const fixed = typeof data.size === "number";
  chart.root.className = `lr-chart ${fixed ? "" : "lr-" + data.size} ${data.figure ? "" : "lr-absent"}`;
  chart.root.style.height = fixed ? `${data.size}px` : "";
  // Python has escaped every piece of a user's text in these two.
  setHtml(chart.caption, themed(data.heading, chart.dark));
  setHtml(chart.note, data.note);
  schedule(chart);
}

// A chart that was sent ahead stands in until Python has answered, and Python's answer always wins.
function acceptEarly(chart, signal) {
  const early = ({ detail: charts }) => {
    const coming = charts[chart.answer.name];
    if (coming?.after === chart.answer.mark) show(chart, { ...chart.answer, ...coming });
  };
  addEventListener("linreg-early", early, { signal });
  // Later, so that an answer which comes with the echo is in first.
  const echo = () => {
    const standIn = chart.data;
    if (standIn !== chart.answer) setTimeout(() => chart.data === standIn && show(chart, chart.answer));
  };
  addEventListener("linreg-echo", echo, { signal });
}

export default function ({ parentElement, data, setTriggerValue }) {
  const chart = (parentElement.chart ??= build(parentElement));
  Object.assign(chart, { answer: data, report: setTriggerValue, dark: isDark(parentElement) });
  show(chart, data);
}
