// Picks up each rewrite of the page's own file, for `sweep --watch` and `view --watch`. It passes the
// JSON in the element "data" to the page's `showData` whenever that JSON changes.
//
// A page at a file:// address cannot fetch a file, so the page loads itself in a hidden frame. The
// copy in the frame posts its data to the page, and stops loading.
"use strict";

(() => {
  const FRAME_NAME = "projsim-watch";
  const PAUSE_MS = 500;
  /** A frame posts nothing if the file is missing or half written. */
  const TIMEOUT_MS = 3000;
  let shown = document.getElementById("data")?.textContent;

  if (window.name === FRAME_NAME) {
    parent.postMessage(shown, location.protocol === "file:" ? "*" : location.origin);
    window.stop();
    return;
  }

  /** @returns {Promise<string | null>} */
  function readOwnData() {
    return new Promise((resolve) => {
      const frame = document.createElement("iframe");
      const timer = setTimeout(() => finish(null), TIMEOUT_MS);
      /** @param {string | null} json */
      function finish(json) {
        clearTimeout(timer);
        frame.remove();
        resolve(json);
      }
      window.onmessage = (event) => event.source === frame.contentWindow && finish(event.data);
      frame.name = FRAME_NAME;
      frame.hidden = true;
      frame.src = `?${Date.now()}`;
      document.body.append(frame);
    });
  }

  addEventListener("load", async () => {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      const json = await readOwnData();
      if (json && json !== shown) {
        shown = json;
        showData(JSON.parse(json));
      }
    }
  });
})();
