// The four steps of a combat.
import { html } from "htm/preact";
import { Button } from "../../ui/index.js";
import { Narration } from "./dock.js";

const describeDeaths = ({ deaths }) =>
  deaths.length > 1 ? "Both die" : deaths.length ? `${deaths[0]} dies` : "Nobody dies";

export function CombatPanel({ table, onPlay }) {
  const { view } = table;
  const { abilities, counters, retaliate, hold } = view.combat;
  const defender = view.players[view.to_act];
  const canCounter = Object.values(view.play_objections).includes(null);
  const renderDefenseButton = (label, isRetaliation, className) =>
    html`<${Button} class=${className} onClick=${() => table.sendEvents({ kind: "defend", retaliate: isRetaliation })}>
      <span>${label}${view.combat.defended && html`<small>${describeDeaths(isRetaliation ? retaliate : hold)}</small>`}</span>
    <//>`;
  return html`<ol class="z-steps" aria-label="Combat">
    <li class="done"><b>Abilities</b><${Narration} messages=${abilities.length ? abilities : ["None."]} /></li>
    <li class=${canCounter ? "" : "done"}>
      <div class="z-choice">
        <div class="grow">
          <b>Counters</b>
          <${Narration}
            messages=${counters.length ? counters : [`${defender.name} has ${defender.ready_supply} ready supply.`]} />
        </div>
        ${canCounter && html`<${Button} icon="shield" onClick=${onPlay}>Counter<//>`}
      </div>
    </li>
    <li class=${retaliate.objection ? "done" : ""}>
      <b>Retaliation</b>
      <p class="z-told">${retaliate.objection ?? `${defender.name} may exhaust to hit back.`}</p>
    </li>
    <li><b>Damage</b><p class="z-told">${(retaliate.objection ? hold : retaliate).damage.join(" ") || "None."}</p></li>
  </ol>
  <div class="buttons z-even">
    ${
      retaliate.objection
        ? renderDefenseButton(view.combat.defended ? "Deal damage" : "Take the zone", false, "primary")
        : [renderDefenseButton("Take the blow", false), renderDefenseButton("Retaliate", true, "primary")]
    }
  </div>`;
}
