// Names what the browser lacks. This is a classic script in old syntax, so that it runs in a
// browser that cannot parse the others.

(function checkSupport() {
  var hasWebAssembly = typeof WebAssembly === "object";
  /** @type {Record<string, boolean>} */
  var features = {
    WebAssembly: hasWebAssembly,
    "WebAssembly's JavaScript Promise Integration": hasWebAssembly && "Suspending" in WebAssembly,
    "Uint8Array.fromBase64": "fromBase64" in Uint8Array,
    DecompressionStream: "DecompressionStream" in window,
    "Web Workers": "Worker" in window,
  };
  var missing = Object.keys(features).filter(function (name) {
    return !features[name];
  });
  if (missing.length === 0) return;
  /** @param {string} id @param {string} text */
  function fillElement(id, text) {
    /** @type {HTMLElement} */ (document.getElementById(id)).textContent = text;
  }
  document.body.setAttribute("data-state", "unsupported");
  fillElement("panel-title", "This browser cannot run the page");
  fillElement(
    "panel-text",
    "It lacks " + missing.join(" and ") + ". Use Chrome or Edge 140, Firefox 153, Safari 27, or a later version.",
  );
})();
