// The six drills and the rule book. The server computes each drill's frames; this module only displays them.
import { html } from "htm/preact";
import { useEffect, useState } from "preact/hooks";
import { getDurationScale, useSettings } from "../../state/settings.ts";
import { Button, CardBack, Chip, Icon, IconButton, Sheet, useFetch } from "../../ui/index.js";
import { Army, SIDE_LABELS, SIDES } from "./armies.js";
import { Field } from "./field.js";

const FRAME_DURATION_MS = 900;
const DURATION_PER_CHARACTER_MS = 45;

function Drill({ drill: { title, frames }, onNext, onClose }) {
  const [index, setIndex] = useState(0);
  const { autoplay } = useSettings();
  const { caption, field, decks, result, boneyard } = frames[index];
  const isLastFrame = index === frames.length - 1;
  useEffect(() => {
    const isCaptionEnd = frames[index + 1]?.caption !== caption;
    if (isLastFrame || (isCaptionEnd && !autoplay)) return;
    const timer = setTimeout(
      () => setIndex(index + 1),
      (FRAME_DURATION_MS + isCaptionEnd * DURATION_PER_CHARACTER_MS * caption.length) * getDurationScale(),
    );
    return () => clearTimeout(timer);
  }, [index]);
  return html`<${Sheet} title=${title} onClose=${onClose}>
    <div class="drill">
      <div class="armies">
        ${SIDES.map((side) =>
          html`<${Army} side=${side} name="${SIDE_LABELS[side]} army" deck=${decks[side]}
            emblem=${html`<${CardBack} />`} />`)}
      </div>
      <div class="felt"><${Field} field=${field} /></div>
      ${boneyard && html`<div class="drill-boneyard" role="group" aria-label="Boneyard">
        <${Icon} name="bones" /><b>Boneyard</b>${boneyard.cards.map((card) => html`<${Chip} card=${card} />`)}
      </div>`}
      <progress aria-label="Progress" max=${frames.length} value=${index + 1}></progress>
    </div>
    <p class="caption" aria-live="polite">${caption} ${result && html`<b>${result}</b>`}</p>
    <div class="moves">
      <${IconButton} class="button" icon="undo" label="Replay" onClick=${() => setIndex(0)} />
      ${!isLastFrame && html`<${Button} onClick=${onNext}>Skip<//>`}
      <${Button} class="primary grow" onClick=${isLastFrame ? onNext : () => setIndex(index + 1)}>
        ${isLastFrame ? "Done" : "Continue"}
      <//>
    </div>
  <//>`;
}

export function Rules() {
  const { data: drills = [] } = useFetch("/manual/drills");
  const { data: sections = [] } = useFetch("/manual/rules");
  const [openIndex, setOpenIndex] = useState(null);
  return html`<section>
      <h2 class="rubric">Rules of Engagement</h2>
      <ol class="list">
        ${drills.map(
          ({ title, summary }, index) => html`<li>
            <button type="button" class="row" onClick=${() => setOpenIndex(index)}>
              <span class="seal">${index + 1}</span>
              <span class="grow"><b>${title}</b><small>${summary}</small></span><${Icon} name="play" />
            </button>
          </li>`,
        )}
      </ol>
    </section>
    <section>
      <h2 class="rubric">The rule book</h2>
      <div class="list">
        ${sections.map(
          (section) => html`<details class="fold prose">
            <summary>${section.title}</summary>
            <div dangerouslySetInnerHTML=${{ __html: section.html }}></div>
          </details>`,
        )}
      </div>
    </section>
    ${drills[openIndex] && html`<${Drill} key=${openIndex} drill=${drills[openIndex]}
      onNext=${() => setOpenIndex(openIndex + 1)} onClose=${() => setOpenIndex(null)} />`}`;
}
