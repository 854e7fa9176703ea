import { html } from "htm/preact";
import { canTypeAnywhere } from "../state/keyboard.ts";
import { updateSettings, useSettings } from "../state/settings.ts";
import { showToast } from "../state/toast.ts";
import { Button, Choice, Switch } from "./controls.js";

export function Preferences() {
  const currentSettings = useSettings();
  const renderSwitch = (name, label, hint) =>
    html`<${Switch} label=${label} hint=${hint} checked=${currentSettings[name]}
      onChange=${(isChecked) => updateSettings({ [name]: isChecked })} />`;
  const renderChoice = (name, label, options) =>
    html`<section>
      <h2 class="rubric">${label}</h2>
      <${Choice} label=${label} options=${options} value=${currentSettings[name]}
        onChange=${(value) => updateSettings({ [name]: value })} />
    </section>`;
  function resetTutorial() {
    updateSettings({ tutorial: true, lessonsRead: [] });
    showToast("The tutorial will start again at the table.");
  }
  return html`${renderChoice("theme", "Look", { auto: "As the device", light: "Light", dark: "Dark" })}
    ${renderChoice("speed", "Animation", { slow: "Slow", normal: "Normal", fast: "Fast" })}
    <div class="list">
      ${renderSwitch("leftHanded", "Left-handed", "The main button goes under the left thumb")}
      ${renderSwitch("sound", "Sound", "Short calls for Clashes, Battles and results")}
      ${renderSwitch("autoplay", "Autoplay", "Settled turns and drills move on by themselves")}
      ${renderSwitch("coach", "Coach", "Counts the cards before a Challenge")}
      ${renderSwitch("tutorial", "Tutorial", "Explains each step the first time")}
      <${Switch} label="Type anywhere" hint="A keyboard enters cards without selecting their field first"
        checked=${canTypeAnywhere.use()} onChange=${canTypeAnywhere.set} />
    </div>
    <${Button} onClick=${resetTutorial}>Reset the tutorial<//>`;
}
