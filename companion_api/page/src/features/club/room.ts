// The room screen. It has no controls, so a list that is too long scrolls by itself.
import { html } from "htm/preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon, QrCode, useInvitation, useWakeLock } from "../../ui/index.js";
import { RoundClock, StaleNotice } from "./clock.ts";
import { describeProgress } from "./format.ts";
import { MatchCard, sortMatches } from "./match_card.ts";
import { Standings } from "./ranking.ts";
import { usePolledData } from "./requests.ts";
import type { Tournament } from "./types.ts";

const PAGE_DURATION_MS = 8000;
/** Less than 1, so that a row which is cut off is whole on the next page. */
const PAGE_SCROLL_RATIO = 0.8;

function PagedPanel({ title, children }: { title: string; children: ComponentChildren }) {
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const timer = setInterval(() => {
      if (!panel.current) return;
      const { scrollTop, clientHeight, scrollHeight } = panel.current;
      const isAtEnd = scrollTop + clientHeight >= scrollHeight - 1;
      panel.current.scrollTo({ top: isAtEnd ? 0 : scrollTop + PAGE_SCROLL_RATIO * clientHeight });
    }, PAGE_DURATION_MS);
    return () => clearInterval(timer);
  }, []);
  return html`<section>
    <h2 class="rubric">${title}</h2>
    <div class="club-paged" ref=${panel} tabindex="0" role="group" aria-label="${title}, scrolling">${children}</div>
  </section>`;
}

function SignupCode({ tournamentId, hasAdvice }: { tournamentId: string; hasAdvice?: boolean }) {
  const { data } = useInvitation(tournamentId) as { data?: { links: { qr: string[] }[]; advice?: string } };
  if (!data) return null;
  return html`<figure class="club-signup">
    <${QrCode} rows=${data.links[0]?.qr} />
    <figcaption><b>Scan to sign up and see your table</b>${hasAdvice && html`<small>${data.advice}</small>`}</figcaption>
  </figure>`;
}

function Panels({ tournament }: { tournament: Tournament }) {
  const [round] = tournament.rounds;
  if (!round) {
    return html`<${PagedPanel} title="Players">
        <ul class="club-names">${tournament.players.map(({ name }) => html`<li key=${name}>${name}</li>`)}</ul>
      <//>
      <${SignupCode} tournamentId=${tournament.id} hasAdvice />`;
  }
  return html`<${PagedPanel} key=${round.number} title="Pairings">
      <ul class="club-tables">
        ${sortMatches(round.matches).map(
          (match) => html`<${MatchCard} key=${match.id} match=${match} warCount=${tournament.terms.war_count} />`,
        )}
      </ul>
    <//>
    <div class="club-side">
      <${PagedPanel} title="Standings"><${Standings} tournament=${tournament} /><//>
      ${!tournament.finished && html`<${SignupCode} tournamentId=${tournament.id} />`}
    </div>`;
}

export function RoomScreen({ id }: { id: string }) {
  const { data: tournament, error } = usePolledData<Tournament>(`/tournaments/${id}?round=0`);
  useWakeLock();
  return html`<div class="club-room">
    <header>
      <a class="icon-button" href="#/club/${id}" aria-label="Back"><${Icon} name="back" /></a>
      <h1>${tournament?.name ?? error?.message}</h1>
      <p class="grow">${tournament && describeProgress(tournament)}</p>
      ${tournament?.clock && html`<${RoundClock} clock=${tournament.clock} />`}
    </header>
    <${StaleNotice} response=${tournament} />
    <main>${tournament && html`<${Panels} tournament=${tournament} />`}</main>
  </div>`;
}
