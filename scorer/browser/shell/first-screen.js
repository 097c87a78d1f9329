// Shows the first screen, or the sentence that this browser will not do. It is written so that any browser can run it.

(function () {
  var WORDS = JSON.parse(document.getElementById("words").textContent);
  var root = document.documentElement;

  // The smallest module with a vector instruction.
  var SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11];
  var NEEDED = ["WebAssembly", "DecompressionStream", "OffscreenCanvas", "createImageBitmap", "indexedDB", "caches"];

  function whyUnfit() {
    if (window.isSecureContext === false || location.protocol === "file:") return "not-secure";
    for (var i = 0; i < NEEDED.length; i++) if (!window[NEEDED[i]]) return "too-old";
    if (!navigator.locks || !WebAssembly.Tag || !WebAssembly.validate(new Uint8Array(SIMD))) return "too-old";
    return navigator.serviceWorker ? "" : "no-storage";
  }

  // As the page chooses it: the address's, then the one last chosen on this device, then the browser's.
  function language() {
    var wishes = [(/[?&]lang=(\w+)/.exec(location.hash) || [])[1]];
    try {
      wishes.push(JSON.parse(localStorage.getItem("cookies " + location.pathname.replace(/[^/]*$/, "")))["scorer-lang"]);
    } catch (error) {
      // Nothing was chosen, or nothing may be stored.
    }
    wishes = wishes.concat(navigator.languages || [navigator.language]);
    for (var i = 0; i < wishes.length; i++) {
      var lang = String(wishes[i]).split("-")[0].toLowerCase();
      if (WORDS.hasOwnProperty(lang)) return lang;
    }
    return "en";
  }

  function show() {
    if (!document.querySelector("iframe").hidden) return;
    root.lang = language();
    var isFirst = /^(#\/?(\?.*)?)?$/.test(location.hash);
    var screen = document.getElementById("first-" + root.lang);
    document.getElementById("first").innerHTML = isFirst && !unfit ? screen.innerHTML : "";
  }

  var unfit = whyUnfit();
  show();
  addEventListener("hashchange", show);
  if (unfit) {
    root.setAttribute("data-unfit", unfit);
    document.getElementById("status").removeAttribute("hidden");
    document.querySelector("#status p").textContent = WORDS[root.lang][unfit];
  }
})();
