// Runs before the page is drawn, and imports nothing, so that it still works when another file fails to load.

// The board in the HTML is for a game. Somewhere else it would only flash by.
if (/^#(challenge|move)/i.test(location.hash)) document.documentElement.classList.add("without-board");

addEventListener(
  "error",
  ({ target }) => {
    const isNeeded =
      target instanceof HTMLScriptElement || (target instanceof HTMLLinkElement && target.rel === "stylesheet");
    if (isNeeded) document.documentElement.classList.add("load-failed");
  },
  true,
);

addEventListener("click", ({ target }) => target instanceof Element && target.id === "reload" && location.reload());
