// Paints the LEDs over the face. Their colours and strengths come from glow.py.
"use strict";

function makeLights(canvas, face) {
  const holes = [...face.querySelectorAll(".holes")].map((lane) => lane.children);
  const pen = canvas.getContext("2d");
  let shown = [];

  function spot(x, y, radius, colour, alpha, solidShare) {
    const fade = pen.createRadialGradient(x, y, radius * solidShare, x, y, radius);
    fade.addColorStop(0, colour);
    fade.addColorStop(0.4, `${colour}60`);
    fade.addColorStop(1, `${colour}00`);
    pen.globalAlpha = Math.max(0, Math.min(1, alpha));
    pen.fillStyle = fade;
    pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  function paint(lights) {
    shown = lights;
    const scale = canvas.width / face.viewBox.baseVal.width;
    pen.setTransform(1, 0, 0, 1, 0, 0);
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.scale(scale, scale);
    lights.forEach((lane, index) => {
      for (const [hole, colour, strength] of lane) {
        const { cx, cy, r } = holes[index][hole - 1];
        const [x, y, radius] = [cx, cy, r].map((length) => length.baseVal.value);
        // A screen cannot dazzle, so a strong light is also drawn wider and whiter.
        spot(x, y, radius * (1 + 4.2 * strength ** 1.5), colour, 1.5 * strength - 0.3, 0.15);
        spot(x, y, radius * (0.85 + 0.9 * strength), colour, 2.1 * strength, 0.7);
        spot(x, y, radius * 1.15 * strength, "#ffffff", 4 * (strength - 0.55), 0.55);
      }
    });
  }

  new ResizeObserver(() => {
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    paint(shown);
  }).observe(canvas);
  return paint;
}
