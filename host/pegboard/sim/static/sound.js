// Plays the buzzer's tunes: notes of [hertz, milliseconds]. A new tune cuts short the last.
"use strict";

function makeBuzzer() {
  const LOUDNESS = 0.04;
  let audio;
  let voices = [];

  // Browsers allow sound only after a press. Tunes before that are dropped, lest they play late.
  function allow() {
    audio ??= new AudioContext();
    audio.resume();
  }
  for (const name of ["keydown", "pointerdown", "pointerup", "click"]) addEventListener(name, allow, true);

  return (notes) => {
    if (!audio) return;
    for (const voice of voices) voice.stop();
    voices = [];
    const volume = new GainNode(audio, { gain: LOUDNESS });
    volume.connect(audio.destination);
    let at = audio.currentTime;
    for (const [hertz, ms] of notes) {
      const end = at + ms / 1000;
      if (hertz) {
        const voice = new OscillatorNode(audio, { type: "square", frequency: hertz });
        voice.connect(volume);
        voice.start(at);
        voice.stop(end);
        voices.push(voice);
      }
      at = end;
    }
  };
}
