let timer;

export default function ({ data }) {
  clearTimeout(timer);
  // Browsers limit how often the address may change.
  timer = setTimeout(() => {
    history.replaceState(history.state, "", location.pathname + (data.query ? "?" + data.query : ""));
  }, 150);
}
