// Reports which keys are down, as a mask, whether by finger, mouse or keyboard.
"use strict";

function watchKeys(buttons, report) {
  const holders = new Map();
  const shortcuts = new Map(buttons.map((each) => [each.getAttribute("aria-keyshortcuts"), each]));

  function changed() {
    report([...holders.values()].reduce((mask, button) => mask | (1 << button.dataset.key), 0));
  }
  function press(holder, button) {
    holders.set(holder, button);
    changed();
  }
  function release(holder) {
    const held = holders.delete(holder);
    if (held) changed();
    return held;
  }
  function releaseAll() {
    holders.clear();
    changed();
  }

  for (const button of buttons) {
    let pointerPressed = false;
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      pointerPressed = true;
      press(event.pointerId, button);
    });
    // A screen reader or voice control may click without ever pressing.
    button.addEventListener("click", (event) => {
      if (!pointerPressed || (event.detail === 0 && !event.pointerType)) {
        press("click", button);
        release("click");
      }
      pointerPressed = false;
    });
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  }
  addEventListener("pointerup", (event) => release(event.pointerId));
  addEventListener("pointercancel", (event) => release(event.pointerId));

  addEventListener("keydown", (event) => {
    if (event.metaKey) releaseAll(); // macOS reports no releases while Command is down
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const onFocused = [" ", "Enter"].includes(event.key) && buttons.includes(event.target);
    const button = onFocused ? event.target : shortcuts.get(event.key.toLowerCase());
    if (!button) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, button);
  });
  addEventListener("keyup", (event) => {
    if (release(event.code)) event.preventDefault();
  });

  for (const name of ["blur", "pagehide"]) addEventListener(name, releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
}
