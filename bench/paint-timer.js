// Runs in the page. Times a key press until what it asks for is on the display.
window.timeNextKey = (step, goal) => {
  const isShown = () => {
    const image = document.querySelector(`[data-testid="screenshot"][data-step="${step}"]`);
    const answers = document.querySelector(`[data-path="steps.${step}.label"]`);
    const pinned = document.querySelector('[aria-label="Goal"]')?.textContent.includes(goal);
    return pinned && answers && image?.complete && image.naturalWidth > 0;
  };

  window.keyTime = new Promise((resolve) => {
    // The browser's own timing runs to the frame's presentation, decoding and rasterising included,
    // but knows only the first frame, in steps of 8 ms. Watching frames covers an image that comes later.
    let presented = 0;
    const timings = new PerformanceObserver((list) => {
      for (const { name, duration } of list.getEntries()) if (name === "keydown") presented = duration;
    });
    timings.observe({ type: "event", durationThreshold: 16 });

    const watch = (pressedAt) =>
      requestAnimationFrame(() => {
        if (!isShown()) return watch(pressedAt);
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => {
          const drawn = performance.now() - pressedAt;
          port1.close();
          setTimeout(() => {
            timings.disconnect();
            resolve(Math.max(drawn, presented));
          }, 300);
        };
        port2.postMessage(null);
      });
    addEventListener("keydown", ({ timeStamp }) => watch(timeStamp), { capture: true, once: true });
  });
};
