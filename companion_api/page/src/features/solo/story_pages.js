// The story's pages: briefings, testimony and endings.
import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { Icon, Screen, Sheet, useFetch } from "../../ui/index.js";
import { getProfileQuery, Portrait, renderItalics } from "./story_media.js";

function StoryPage({ page: { kind, rubric, title, paragraphs, commander } }) {
  return html`<article class="dispatch ${kind}">
    <header>
      ${
        commander
          ? html`<${Portrait} commanderKey=${commander} expression=${kind === "testimony" ? "worried" : "calm"} />`
          : html`<img class="emblem" src="art/emblem.svg" alt="" />`
      }
      <div class="grow"><small>${rubric}</small><h3>${title}</h3></div>
    </header>
    ${paragraphs.map((text) => html`<p>${renderItalics(text)}</p>`)}
    ${(kind === "chapter" || kind === "ending") && html`<p class="signed">Odile Perrin, Clerk of the Commune</p>`}
  </article>`;
}

/** Shows `pages` one at a time. The last page's button has `doneLabel`. */
export function StorySheet({ title, pages, doneLabel, onDone, onClose }) {
  const [pageIndex, setPageIndex] = useState(0);
  const isLastPage = pageIndex >= pages.length - 1;
  return html`<${Sheet} key=${pageIndex} class="dispatches" title=${title} onClose=${onClose}>
    <${StoryPage} page=${pages[Math.min(pageIndex, pages.length - 1)]} />
    <div class="buttons">
      ${pageIndex > 0 && html`<button type="button" class="button"
        onClick=${() => setPageIndex(pageIndex - 1)}>Back</button>`}
      <button type="button" class="button primary" onClick=${isLastPage ? onDone : () => setPageIndex(pageIndex + 1)}>
        ${isLastPage ? doneLabel : "Read on"}<${Icon} name="next" />
      </button>
    </div>
  <//>`;
}

/** The route `#/story/PROFILE`: every page that the profile has unlocked. */
export function StoryScreen({ args: [profile] }) {
  const { data: pages } = useFetch(`/story/pages${getProfileQuery(profile)}`);
  return html`<${Screen} title="The Clerk's file" subtitle="The story so far" back="#/new/solo">
    <h2 class="unseen">Pages</h2>
    ${pages?.map((page) => html`<${StoryPage} page=${page} />`)}
    ${pages?.length === 0 && html`<p class="empty">The file is empty until your first War is over.</p>`}
  <//>`;
}
