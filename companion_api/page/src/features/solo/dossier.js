import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { formatCount, Icon, Sheet, useFetch } from "../../ui/index.js";
import { Crest, getProfileQuery, Portrait, renderItalics } from "./story_media.js";

const BADGE_ICONS = { documented: "check", attributed_interpretation: "person", prophetic_metaphor: "eye" };

function DossierRecord({ record, onOpenDossier }) {
  return html`<article class="dossier-record">
    <small>${record.kind}</small>
    <h3>${record.title}</h3>
    <p>${renderItalics(record.text)}</p>
    <footer>
      <span class="evidence ${record.badge}"><${Icon} name=${BADGE_ICONS[record.badge]} />${record.badge_name}</span>
      ${record.see && html`<button type="button" class="link"
        onClick=${() => onOpenDossier(record.see)}>See ${record.see_name}</button>`}
      ${
        record.reading_url &&
        html`<a class="link" href=${record.reading_url} target="_blank" rel="noreferrer">${record.reading_title}</a>`
      }
    </footer>
  </article>`;
}

export function Dossier({ commander: initialKey, profile, onClose }) {
  const [key, setKey] = useState(initialKey);
  const { data } = useFetch(`/story/dossiers/${key}${getProfileQuery(profile)}`);
  const commander = data?.commander;
  return html`<${Sheet} key=${key} class="tall" title="Dossier" onClose=${onClose}>
    ${
      data &&
      html`<header class="dossier-head">
          <${Portrait} commanderKey=${key} />
          <div class="grow">
            <h3>${commander.name}</h3>
            <b>${commander.title}</b>
            <small>${commander.fought ? `You have won ${commander.beaten} of ${formatCount(commander.fought, "War")}` : commander.origin}</small>
          </div>
        </header>
        <div class="motto"><${Crest} commanderKey=${key} /><p><em>“${commander.motto}”</em>
          <small>${commander.habit}</small></p></div>
        ${data.records.map((record) => html`<${DossierRecord} record=${record} onOpenDossier=${setKey} />`)}
        ${
          data.sealed.length > 0 &&
          html`<ul class="list" aria-label="Sealed records">
            ${data.sealed.map(
              ({ kind, hint }) => html`<li class="row"><${Icon} name="lock" /><span class="grow"><b>${kind}</b>
                <small>${hint}</small></span></li>`,
            )}
          </ul>`
        }`
    }
  <//>`;
}
