// Holds the charts for the slider's likely next step, and hands them over the moment that it is taken.
export default function ({ data }) {
  const offer = ({ detail: move }) => {
    if (move.of === data.slider && move.value === data.step) {
      dispatchEvent(new CustomEvent("linreg-early", { detail: data.charts }));
    }
  };
  const stop = () => removeEventListener("linreg-move", offer);
  window.linregStopAhead?.();
  addEventListener("linreg-move", offer);
  return (window.linregStopAhead = stop);
}
