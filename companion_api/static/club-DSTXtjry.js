import{$,A,B,C as r,D as i,E as a,J as o,K as s,O as c,R as l,S as u,U,X,Y,Z,_,b,c as y,ft as v,g,h,it as x,k,l as C,lt as M,nt as e,ot,pt as E,q,r as O,s as S,u as R,ut as j,w,x as te,y as ne}from"./index-bYnFO5xA.js";import{i as N,n as P,r as F,t as I}from"./requests-FS6h_dDm.js";import{t as re}from"./setup-DQ9sskyv.js";import"./table_rules-LZBbJb9w.js";var L=e=>e===.5?`½`:String(e).replace(`.5`,`½`),t=({wins:e,draws:t,losses:n})=>`${e}–${t}–${n}`;function ie({winner:e,margin:t,forfeit:n}){return e?`${e} won${n?` by forfeit`:t?`, ${u(t)}`:``}`:n?`Both forfeited`:`Draw`}function z({status:e,result:t,score:n,replay_count:r},i){return t?ie(t):e===`bye`?`Bye`:n?i>1?`War ${n.war_number} of ${i}, ${n.wins.join(`–`)}`:`Playing`:r?`Drawn: play again`:`No result yet`}var ae=({format:e,settings:t})=>e===`swiss`&&!t.round_count,oe=e=>e.length>3?`${e.length} players`:e.join(` and `);function T(e){if(e.finished)return e.winners.length?`Won by ${oe(e.winners)}`:`Over`;if(!e.round_number)return`${b(e.player_count,`player`)} so far`;let t=`settings`in e&&!ae(e)?` of ${e.planned_round_count}`:``;return`Round ${e.round_number}${t}`}var V=({label:e,rows:t,columns:n,ownName:r})=>Z`<div class="scrolling" tabindex="0" role="group" aria-label=${e}>
    <table class="club-ranking">
      <thead>
        <tr>
          <th scope="col"><span class="unseen">Rank</span></th><th scope="col">Name</th>
          ${Object.keys(n).map(e=>Z`<th scope="col">${e}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${t.map(e=>Z`<tr key=${e.name} aria-current=${e.name===r||void 0}>
            <td>${e.rank}</td>
            <th scope="row">
              ${e.profile?Z`<a href="#/profile/${e.profile}">${e.name}</a>`:e.name}
              ${e.dropped&&Z`<small>dropped</small>`}
            </th>
            ${Object.values(n).map(t=>Z`<td>${t(e)}</td>`)}
          </tr>`)}
      </tbody>
    </table>
  </div>`,se={Points:e=>L(e.points),"Opp.":e=>L(e.opponent_points),Margin:e=>u(e.margin),"W–D–L":t},ce=({tournament:e,ownName:t})=>Z`<${V} label="Standings" rows=${e.standings} columns=${se} ownName=${t} />`,le=({format:e,tie_breaks:t})=>`Ranked by ${e===`knockout`?`the round reached, then `:``}points, then ${t.join(`, then `).toLowerCase()}.`,ue={Points:e=>L(e.points),Titles:e=>e.titles,Margin:e=>u(e.margin),Entered:e=>e.tournament_count},de={Rating:e=>e.rating,"±":e=>e.uncertainty,Matches:e=>e.match_count},et={tournaments:function(){let{data:e,error:t}=F(`/tournaments`);return t?Z`<p class="empty">${t.message}</p>`:Z`<a class="button primary" href="#/club/new"><${k} name="plus" />New tournament</a>
    ${e?.length?Z`<ul class="list">${e.map(e=>Z`<li key=${e.id}>
      <a class="row" href="#/club/${e.id}">
        <span class="grow">
          <b>${e.name}</b>
          <small>${T(e)} · ${te(e.played_on)}</small>
        </span>
        <${k} name="next" />
      </a>
    </li>`)}</ul>`:null}`},seasons:function(){let{data:e}=F(`/seasons`),[t,n]=M(),i=t??e?.[0],a=`?name=${encodeURIComponent(i??``)}`,{data:o}=F(i!==void 0&&`/seasons/standings${a}`);return e?.length?Z`<label class="field">Season
      <select value=${i} onChange=${({target:e})=>n(e.value)}>
        ${e.map(e=>Z`<option value=${e}>${e}</option>`)}
      </select>
    </label>
    ${o&&Z`<${V} label="Season standings" rows=${o.standings} columns=${ue} />
        <small>${b(o.tournament_count,`tournament`)}. Ranked by points, then titles, then margin.</small>
        <div class="buttons">
          <${r} icon="printer" path="/seasons/standings.pdf${a}&paper=${$().paper}">PDF<//>
          <${r} path="/seasons/standings.csv${a}">Spreadsheet (CSV)<//>
        </div>`}`:e?Z`<p class="empty">A season adds up its tournaments. There are none yet.</p>`:null},ratings:function(){let{data:e,error:t}=F(`/ratings`);return e?.length?Z`<${V} label="Ratings" rows=${e} columns=${de} />
    <small>Everybody starts at 1500. The uncertainty (±) shrinks with each match.</small>`:Z`<p class="empty">${e?`A player is rated after one tournament match.`:t?.message}</p>`}},tt={tournaments:`Tournaments`,seasons:`Seasons`,ratings:`Ratings`},nt=({tab:e})=>Z`<${y} title="Club night">
    <${i} label="Page of the club" options=${tt} value=${e}
      onChange=${e=>R(`/club/${e}`,{replace:!0})} />
    <${et[e]} />
  <//>`,rt=26;function it({match:e,winner:t,marginRange:[n,r],canForfeit:i,sendChange:o,onClose:s}){let c=async n=>await o(`PUT`,`/matches/${e.id}/result`,{winner:t,...n})&&s(),l=Array.from({length:Math.min(r,rt)},(e,t)=>t+1),u=r>rt;return Z`<${C} title="${t} won" onClose=${s}>
    <p>${u?`What is the sum of the winner's margins?`:`With how many cards left?`}</p>
    <div class="club-margins">
      ${l.map(e=>Z`<${a} onClick=${()=>c({margin:e})}>${e}<//>`)}
    </div>
    ${u&&Z`<form class="club-inline" onSubmit=${function(e){e.preventDefault(),c({margin:Number(new FormData(e.target).get(`margin`))})}}>
        <label class="field grow">Another sum<input name="margin" type="number" min=${n} max=${r} required /></label>
        <button type="submit" class="button">Save</button>
      </form>`}
    <div class="buttons">
      <${a} onClick=${()=>c({margin:0})}>Not counted<//>
      ${i&&Z`<${a} onClick=${()=>c({forfeit:!0})}>By forfeit<//>`}
    </div>
  <//>`}var at=16,ee=e=>e.normalize(`NFD`).replace(/\p{M}/gu,``).toLowerCase(),H=(e,t)=>ee(e).includes(ee(t.trim()));function d(e){let[t,n]=M(``),r=e>=at;return{isMatching:e=>!r||H(e,t),searchField:r&&Z`<div class="field">
        <input type="search" aria-label="Find a player" placeholder="Find a player" value=${t}
          onInput=${e=>n(e.target.value)} />
      </div>`}}var st=12,W=e(`tournament-keys`,{}),G=e(`signup-id`,``);function ct(e,t){W.get()[e]!==t&&W.set({...W.get(),[e]:t})}var K=e=>W.get()[e];async function lt(e,t){for(let n of[K(e)??``,q()].filter(o))try{let r=await B(t,{key:n});if(!r.standing)continue;return ct(e,n),{view:r}}catch(e){if(!(e instanceof l&&[401,403].includes(e.status)))throw e}return{}}var ut=e=>N(`/tournaments/${e}/me`,t=>lt(e,t));function dt({tournament:e,onSignup:t}){let[n,r]=M(``),i=e.players.filter(e=>!e.has_phone&&e.name!==n&&H(e.name,n));return Z`<form class="panel stack" onSubmit=${function(r){r.preventDefault(),G.get()||G.set(crypto.getRandomValues(new Uint32Array(4)).join(`-`)),w(async()=>{let r={name:n,id:G.get()},{key:i}=await U(`/tournaments/${e.id}/signup`,r);Y(i,{isGuest:!0}),ct(e.id,i),R(`/club/${e.id}/me?key=${i}`,{replace:!0}),t()})}}>
    <h2>Who is playing on this phone?</h2>
    <label class="field">Your name
      <input required maxlength="40" autocomplete="off" value=${n}
        onInput=${e=>r(e.target.value)} />
    </label>
    <ul class="club-names">
      ${i.slice(0,st).map(e=>Z`<li><button type="button" onClick=${()=>r(e.name)}>${e.name}</button></li>`)}
    </ul>
    <button type="submit" class="button primary">Sign up</button>
  </form>`}function en({view:e,match:t,reload:n}){let[r,i]=M(),o=K(e.id),s=I(e.id,n,o),c=t.players.indexOf(e.standing?.name??``),{result:l}=t;if(t.status===`bye`)return Z`<p class="panel centred club-large">You have a bye in this round.</p>`;let u=()=>w(()=>P(e.id,t,o)),U=`/matches/${t.id}/result`;return Z`<section class="panel stack centred" aria-label="Your match" aria-live="polite">
      <h2 class="club-own-table">Table ${t.table_number}</h2>
      <p class="club-large">You are <b>${c?`Black`:`Red`}</b> against <b><bdi>${t.players[1-c]}</bdi></b></p>
      ${(l||t.replay_count>0)&&Z`<p class="note">${z(t,e.terms.war_count)}</p>`}
      ${(!l||l.source===`table`)&&Z`<${a} class=${l?``:`primary`} icon="swords" onClick=${u}>Open the match<//>`}
      ${l?.source===`player`&&Z`<${a} icon="undo" onClick=${()=>s(`DELETE`,U)}>Clear the result<//>`}
    </section>
    ${!l&&Z`<section>
        <h2 class="rubric">Played without the phone?</h2>
        <div class="buttons">
          ${t.players.map(e=>Z`<${a} onClick=${()=>i(e)}>${e} won<//>`)}
          ${e.format!==`knockout`&&Z`<${a} onClick=${()=>s(`PUT`,U,{winner:null})}>A draw<//>`}
        </div>
        ${r&&Z`<${it} match=${t} winner=${r} marginRange=${e.margin_range}
            sendChange=${s} onClose=${()=>i(void 0)} />`}
      </section>`}`}function tn({view:e,reload:t}){let{standing:n,matches:r}=e,i=r.find(({round:t})=>t===e.round_number),a=r.filter(e=>e!==i);return Z`<p class="centred">
      <b><bdi>${n?.name}</bdi></b>
      ${n&&e.round_number>0&&` · rank ${n.rank} of ${e.player_count} · points: ${L(n.points)}`}
    </p>
    ${i?Z`<${en} key=${i.players.join()} view=${e} match=${i} reload=${t} />`:Z`<p class="panel centred" role="status">${e.finished?`The tournament is over.`:e.is_eliminated||e.standing?.dropped?`You are out of the tournament.`:`You are signed up. Your table appears here when round ${e.round_number+1} is paired.`}</p>`}
    ${a.length>0&&Z`<section>
        <h2 class="rubric">Earlier rounds</h2>
        <ul class="list">
          ${a.toReversed().map(t=>Z`<li class="row"><span class="grow">
              <b>${t.players.join(` v `)}</b>
              <small>Round ${t.round} · ${z(t,e.terms.war_count)}</small>
            </span></li>`)}
        </ul>
      </section>`}`}function nn({tournamentId:e}){let t=q(),{data:n,error:r}=F(`/tournaments/${e}/me`,e=>B(e,{key:t})),[i,a]=M(``);j(()=>{let r=n?.matches.at(-1);r&&P(e,r,t,{replace:!0}).catch(({message:e})=>a(e))},[n]);let o=r?.status===401?`This pairing has changed. Ask the organiser.`:r?.message??i;return Z`<${y} title=${n?.name??`Pairing slip`} back="#/club/${e}">
    <p class="empty" role="status">${o}</p>
  <//>`}var rn=500,an=10;function on(e){let t=x(Date.now,[e]),[,n]=M(0);return j(()=>{let e=setInterval(()=>n(Date.now()),rn);return()=>clearInterval(e)},[]),(Date.now()-t)/1e3}function D({clock:e}){let t=on(e),n=Math.ceil(e.remaining_seconds-(e.is_running?t:0));return n<=0?Z`<span class="club-clock over" role="timer">Time is up</span>`:Z`<span class="club-clock" role="timer">
    ${Math.floor(n/60)}:${String(n%60).padStart(2,`0`)} <small>${e.is_running?`left`:`paused`}</small>
  </span>`}function sn({response:e}){return on(e)>an?Z`<p class="note" role="status">Waiting for ${v}. This may be out of date.</p>`:null}var cn=[`Red`,`Black`];function ln({match:e,warCount:t,onSelectWinner:n,children:r}){return Z`<li class="club-match ${e.status}">
    <b class="club-table"><span class="unseen">Table </span>${e.table_number??`–`}</b>
    <div class="club-seats">
      ${e.players.map(function(t,r){let i=`club-seat ${e.result?.winner===t?`winner`:``}`;if(e.status===`bye`)return Z`<span class=${i}><bdi>${t}</bdi></span>`;let a=e.score?.decks?.[r],o=Z`<i class=${cn[r]?.toLowerCase()} role="img" aria-label=${cn[r]}></i>
      <bdi>${t}</bdi>${a!==void 0&&Z`<b title="Cards in the deck">${a}</b>`}`;return n?Z`<button type="button" class=${i} aria-label="${t} won" onClick=${()=>n(t)}>
          ${o}
        </button>`:Z`<span class=${i}>${o}</span>`})}
      <small>
        ${z(e,t)}
        ${e.table_result&&Z` · <b class="bad">At the table: ${ie(e.table_result)}</b>`}
      </small>
    </div>
    ${r}
  </li>`}var un=e=>e.toSorted((e,t)=>(e.table_number??2**53-1)-(t.table_number??2**53-1)),dn=8e3,er=.8;function J({title:e,children:t}){let n=ot(null);return j(()=>{let e=setInterval(()=>{if(!n.current)return;let{scrollTop:e,clientHeight:t,scrollHeight:r}=n.current,i=e+t>=r-1;n.current.scrollTo({top:i?0:e+er*t})},dn);return()=>clearInterval(e)},[]),Z`<section>
    <h2 class="rubric">${e}</h2>
    <div class="club-paged" ref=${n} tabindex="0" role="group" aria-label="${e}, scrolling">${t}</div>
  </section>`}function tr({tournamentId:e,hasAdvice:t}){let{data:n}=_(e);return n?Z`<figure class="club-signup">
    <${g} rows=${n.links[0]?.qr} />
    <figcaption><b>Scan to sign up and see your table</b>${t&&Z`<small>${n.advice}</small>`}</figcaption>
  </figure>`:null}function nr({tournament:e}){let[t]=e.rounds;return t?Z`<${J} key=${t.number} title="Pairings">
      <ul class="club-tables">
        ${un(t.matches).map(t=>Z`<${ln} key=${t.id} match=${t} warCount=${e.terms.war_count} />`)}
      </ul>
    <//>
    <div class="club-side">
      <${J} title="Standings"><${ce} tournament=${e} /><//>
      ${!e.finished&&Z`<${tr} tournamentId=${e.id} />`}
    </div>`:Z`<${J} title="Players">
        <ul class="club-names">${e.players.map(({name:e})=>Z`<li key=${e}>${e}</li>`)}</ul>
      <//>
      <${tr} tournamentId=${e.id} hasAdvice />`}function rr({id:e}){let{data:t,error:n}=N(`/tournaments/${e}?round=0`);return O(),Z`<div class="club-room">
    <header>
      <a class="icon-button" href="#/club/${e}" aria-label="Back"><${k} name="back" /></a>
      <h1>${t?.name??n?.message}</h1>
      <p class="grow">${t&&T(t)}</p>
      ${t?.clock&&Z`<${D} clock=${t.clock} />`}
    </header>
    <${sn} response=${t} />
    <main>${t&&Z`<${nr} tournament=${t} />`}</main>
  </div>`}var ir=300,ar=100,or=4,p=(e,t)=>s(`/player-list${t?`?encoding=${t}`:``}`,e);function sr({text:e}){let[{list:t,message:n},r]=M({});return j(()=>{let t=!0,n=setTimeout(()=>p(e).then(e=>t&&r({list:e}),e=>t&&r({message:e.message})),ir);return()=>{t=!1,clearTimeout(n)}},[e]),Z`<div role="status">
    ${n&&Z`<p class="bad">${n}</p>`}
    ${t&&Z`<b>${b(t.names.length,`player`)}</b>
        <ul class="club-names">${t.names.slice(0,ar).map(e=>Z`<li>${e}</li>`)}</ul>
        ${t.skipped.length>0&&Z`<small>Left out: ${t.skipped.slice(0,5).join(`; `)}</small>`}`}
  </div>`}function cr({text:e,onChange:t}){let[n,r]=M(),a=(e,i,a)=>w(async()=>{let o=await p(e,a);t([i,...o.names].filter(Boolean).join(`
`)),r({file:e,typedText:i,encoding:a,list:a&&n?n.list:o})}),o=n?.list.encodings.slice(0,or)??[];return Z`<label class="field">Players
      <textarea rows="5" value=${e} placeholder="Type or paste names, one on each line" spellcheck=${!1}
        onInput=${e=>t(e.target.value)} />
    </label>
    <label class="button"><${k} name="upload" />Upload a list
      <input class="unseen" type="file" accept=".csv,.tsv,.txt,.xlsx" onChange=${async function({target:t}){t.files?.[0]&&await a(t.files[0],e.trim()),t.value=``}} />
    </label>
    ${n&&o.length>1&&Z`<p class="note">The file does not say which alphabet it uses. Choose the right spelling.</p>
        <${i} label="Spelling" value=${n.encoding??o[0]?.encoding}
          options=${Object.fromEntries(o.map(({encoding:e,sample:t})=>[e,t]))}
          onChange=${e=>a(n.file,n.typedText,e)} />`}
    ${e.trim()&&Z`<${sr} text=${e} />`}`}var lr=(e,t)=>t(`PUT`,`/settings`,{...e.settings,round_count:e.round_number}),f=({target:e})=>e.value,ur=({settings:e,onChange:t})=>Z`<label class="field">Name of the tournament
    <input required maxlength="100" value=${e.name}
      onInput=${n=>t({...e,name:f(n)})} />
  </label>`;function dr({settings:e,format:t,onChange:n}){let{data:r=[]}=F(`/seasons`),i=t===`swiss`?`Decide later`:`All`,a=(t,r,i,a)=>Z`<label class="field">${t}
      <input type="number" min="1" max=${i} placeholder=${a} value=${e[r]??``}
        onInput=${t=>n({...e,[r]:Number(f(t))||null})} />
    </label>`;return Z`<div class="club-columns">
      ${t!==`knockout`&&a(`Rounds`,`round_count`,t===`swiss`?30:128,i)}
      ${a(`Minutes a round`,`round_minutes`,1440,`No clock`)}
    </div>
    <label class="field">Season
      <input maxlength="100" list="seasons" placeholder="The year" value=${e.season??``}
        onInput=${t=>n({...e,season:f(t)||null})} />
    </label>
    <datalist id="seasons">${r.map(e=>Z`<option value=${e} />`)}</datalist>
    <div class="list">
      <${c} label="Open sign-up" hint="The QR code also admits names that are not listed"
        checked=${e.is_signup_open}
        onChange=${t=>n({...e,is_signup_open:t})} />
    </div>`}var ei={swiss:`Swiss`,round_robin:`Round robin`,knockout:`Knockout`},ti={swiss:`Everybody plays every round, against somebody with a similar score.`,round_robin:`Everybody plays everybody once.`,knockout:`The loser of a match is out.`},ni={1:`One War`,3:`A Campaign`},ri={random:`Random`,rating:`By rating`,list:`As listed`},ii={name:`Club night`,is_signup_open:!0};function ai(){let[e,t]=M(ii),[n,r]=M({format:`swiss`,war_count:1,seeding:`random`}),[a,o]=M({}),[s,c]=M(``),[l,u]=M(!1);return Z`<${y} title="New tournament" back="#/club">
    <form class="stack" onSubmit=${async function(t){t.preventDefault(),u(!0),await w(async()=>{let t=s.trim()?(await p(s)).names:[],{id:r}=await U(`/tournaments`,{...e,...n,modifiers:a,players:t});R(`/club/${r}`,{replace:!0})}),u(!1)}}>
      <${ur} settings=${e} onChange=${t} />
      <div>
        <${i} label="Format" options=${ei} value=${n.format}
          onChange=${e=>r({...n,format:e})} />
        <small class="centred">${ti[n.format]}</small>
      </div>
      <${cr} text=${s} onChange=${c} />
      ${!E&&Z`<small>Players can also sign up with their phones, from a QR code.</small>`}
      <section class="stack">
        <h2 class="rubric">A match</h2>
        <${i} label="Length" options=${ni} value=${n.war_count}
          onChange=${e=>r({...n,war_count:Number(e)})} />
        <${re} modifiers=${a} onChange=${o} />
      </section>
      <section class="stack">
        <h2 class="rubric">The evening</h2>
        <div class="field">Seeding
          <${i} label="Seeding" options=${ri} value=${n.seeding}
            onChange=${e=>r({...n,seeding:e})} />
        </div>
        <${dr} settings=${e} format=${n.format} onChange=${t} />
      </section>
      <button type="submit" class="button primary afloat" disabled=${l}>Create the tournament</button>
    </form>
  <//>`}var m=({icon:e,label:t,onClick:n})=>Z`<button type="button" class="row" onClick=${n}><${k} name=${e} /><b class="grow">${t}</b></button>`,oi=({tournament:e,onClose:t})=>Z`<${C} title="Sign-up code" onClose=${t}><${h} tableId=${e.id} /><//>`;function si({sendChange:e,onClose:t}){let[n,r]=M(``);return Z`<${C} title="Add players" onClose=${t}>
    <${cr} text=${n} onChange=${r} />
    <${a} class="primary" disabled=${!n.trim()} onClick=${()=>w(async()=>{await e(`POST`,`/players`,{players:(await p(n)).names})&&t()})}>Add<//>
  <//>`}function ci({tournament:e,entrant:t,sendChange:n,onClose:r}){let i=(...e)=>async()=>await n(...e)&&r(),a=`/players/${t.id}`,o=e.rounds[0]?.matches.some(({players:e,result:n})=>e.length===2&&e.includes(t.name)&&!n),s=e.round_number?o?`Drop after this match`:`Drop`:`Remove`;return Z`<${C} title=${t.name} onClose=${r}>
    <div class="list">
      ${!t.dropped&&Z`<${m} icon="minus" label=${s} onClick=${i(`DELETE`,a)} />`}
      ${o&&Z`<${m} icon="flag" label="Drop, and forfeit this match"
          onClick=${i(`DELETE`,`${a}?forfeit=true`)} />`}
      ${t.dropped&&t.profile&&Z`<${m} icon="plus" label="Bring back"
          onClick=${i(`POST`,`/players`,{players:[t.name]})} />`}
      ${t.has_phone&&Z`<${m} icon="lock" label="Release the name for another phone"
          onClick=${i(`DELETE`,`${a}/key`)} />`}
      ${t.profile&&Z`<${m} icon="person" label="Profile" onClick=${()=>R(`/profile/${t.profile}`)} />`}
    </div>
  <//>`}function li({tournament:e,sendChange:t}){let[n,r]=M(),{searchField:i,isMatching:o}=d(e.player_count),s={tournament:e,sendChange:t,onClose:()=>r(void 0)};return Z`<div class="buttons">
      <${a} icon="plus" onClick=${()=>r(`arrival`)}>Add players<//>
      ${!E&&Z`<${a} icon="qr" onClick=${()=>r(`signup`)}>Sign-up code<//>`}
    </div>
    ${i}
    <section>
      <h2 class="rubric">${b(e.player_count,`player`)}</h2>
      ${e.player_count>0&&Z`<div class="list">${e.players.filter(({name:e})=>o(e)).map(e=>Z`<button key=${e.id} type="button" class="row" onClick=${()=>r(e)}>
      <b class="grow">${e.name}</b>
      <small>${e.dropped?`dropped`:e.has_phone&&`has a phone`}</small>
      <${k} name="next" />
    </button>`)}</div>`}
    </section>
    ${n===`arrival`&&Z`<${si} ...${s} />`}
    ${n===`signup`&&Z`<${oi} ...${s} />`}
    ${typeof n==`object`&&Z`<${ci} ...${s} entrant=${n} />`}`}var ui={SignupSheet:oi,ClockSheet:function({tournament:{clock:e,settings:t},sendChange:n,onClose:r}){let i=e=>n(`PUT`,`/clock`,e);return Z`<${C} title="Round clock" onClose=${r}>
    ${e&&Z`<p class="centred club-large"><${D} clock=${e} /></p>
        <div class="buttons">
          <${a} onClick=${()=>i({is_running:!e.is_running})}>
            ${e.is_running?`Pause`:`Resume`}
          <//>
          <${a} onClick=${()=>i({is_running:e.is_running,remaining_seconds:Math.max(e.remaining_seconds,0)+300})}>Add five minutes<//>
        </div>`}
    <form class="club-inline" onSubmit=${function(e){e.preventDefault();let t=Number(new FormData(e.target).get(`minutes`));i({remaining_seconds:60*t}).then(e=>e&&r())}}>
      <label class="field grow">Minutes
        <input name="minutes" type="number" min="1" max="1440" required
          defaultValue=${t.round_minutes??20} />
      </label>
      <button type="submit" class="button">${e?`Restart`:`Start`}</button>
    </form>
  <//>`},SettingsSheet:function({tournament:e,sendChange:t,onClose:n}){let[r,i]=M(e.settings);return Z`<${C} title="Settings" onClose=${n}>
    <form class="stack" onSubmit=${async function(e){e.preventDefault(),await t(`PUT`,`/settings`,r)&&n()}}>
      <${ur} settings=${r} onChange=${i} />
      <${dr} settings=${r} format=${e.format} onChange=${i} />
      <button type="submit" class="button primary">Save</button>
    </form>
  <//>`},UnpairingSheet:({tournament:{round_number:e},sendChange:t,onClose:n})=>Z`<${S} title="Take back round ${e}?" confirmLabel="Take back" onClose=${n}
    onConfirm=${()=>t(`DELETE`,`/rounds/${e}`)}>
    Its pairings are removed, and you can pair it again.
  <//>`,DeletionSheet:function({tournament:{id:e,name:t},onClose:n}){return Z`<${S} title="Delete this tournament?" confirmLabel="Delete" onConfirm=${()=>w(async()=>{await B(`/tournaments/${e}`,{method:`DELETE`}),R(`/club`,{replace:!0})})}
    onClose=${n}>
    ${t} will be gone for good, from its season and the ratings too. Its tables stay in the players' careers.
  <//>`}};function di(e){let{tournament:t,sendChange:n,onClose:i}=e,[a,o]=M(),s=ne();if(a)return Z`<${ui[a]} ...${e} />`;let{id:c,format:l,round_number:u}=t,U=(e,t,n)=>Z`<${m} icon=${e} label=${t} onClick=${()=>o(n)} />`,X=(e,t)=>Z`<${r} icon="printer" path="/tournaments/${c}/${t}.pdf?paper=${$().paper}">${e}<//>`;return Z`<${C} title="This tournament" onClose=${i}>
    <div class="list">
      <${m} icon="screen" label="Room screen" onClick=${()=>R(`/club/${c}/room`)} />
      ${!E&&U(`qr`,`Sign-up code`,`SignupSheet`)}
      ${u>0&&!t.finished&&U(`play`,`Round clock`,`ClockSheet`)}
      ${U(`sliders`,`Settings`,`SettingsSheet`)}
      ${u>0&&U(`undo`,`Take back round ${u}`,`UnpairingSheet`)}
      ${u>0&&t.has_next_round&&l!==`knockout`&&Z`<${m} icon="flag" label="Make round ${u} the last" onClick=${async()=>await lr(t,n)&&i()} />`}
      ${s&&U(`bin`,`Delete the tournament`,`DeletionSheet`)}
    </div>
    ${u>0&&Z`<div class="buttons">
        ${X(`Pairing slips`,`slips`)}${l===`knockout`&&X(`Bracket`,`bracket`)}
      </div>`}
  <//>`}function ea({tournament:e,names:t,sendChange:n,onClose:r}){let i=e.players.filter(({name:e,dropped:n})=>!n||t.includes(e)).map(({name:e})=>e).toSorted((e,t)=>e.localeCompare(t)),a=e=>i.map(n=>Z`<option key=${n} value=${n} defaultSelected=${n===t[e]}>${n}</option>`);return Z`<${C} title="Pair by hand" onClose=${r}>
    <form class="stack" onSubmit=${async function(e){e.preventDefault(),await n(`POST`,`/matches`,{players:new FormData(e.target).getAll(`player`).filter(Boolean)})&&r()}}>
      <label class="field">Red<select name="player">${a(0)}</select></label>
      <label class="field">Black
        <select name="player"><option value="">Nobody: a bye</option>${a(1)}</select>
      </label>
      <p class="quiet">Their present opponents then play each other. One who is left over gets a bye.</p>
      <button type="submit" class="button primary">Pair them</button>
    </form>
  <//>`}function ta({tournament:e,match:t,sendChange:n,onSeat:r,onClose:i}){let a=async(e,r)=>await n(e,`/matches/${t.id}/result`,r)&&i(),{result:o}=t,s=t.round===e.round_number;return Z`<${C} title=${t.players.join(` v `)} onClose=${i}>
    <div class="list">
      ${t.status!==`bye`&&Z`${(t.table_id||!o)&&Z`<${m} icon="swords" label="Open the table"
            onClick=${()=>w(()=>P(e.id,t))} />`}
        ${e.format!==`knockout`&&Z`<${m} icon="flag" label="A draw" onClick=${()=>a(`PUT`,{winner:null})} />`}
        <${m} icon="close" label="Both forfeit"
          onClick=${()=>a(`PUT`,{winner:null,forfeit:!0})} />`}
      ${o&&o.source!==`table`&&Z`<${m} icon="undo" label="Clear the result" onClick=${()=>a(`DELETE`)} />`}
      ${s&&!o&&Z`<${m} icon="swap" label="Pair by hand" onClick=${r} />`}
    </div>
  <//>`}function na({tournament:e,sendChange:t,onSelectRound:n}){let[r,i]=M(),[o,s]=M(),[c]=e.rounds,{searchField:l,isMatching:u}=d(e.player_count);if(!c)return Z`<p class="empty">No round has been paired yet.</p>`;let U=c.number===e.round_number,X=U&&!e.finished?e.players.filter(e=>e.is_unpaired):[],Y=c.matches.filter(({status:e})=>e===`bye`).flatMap(({players:e})=>e),_=c.matches.filter(({status:e})=>e===`waiting`||e===`playing`).length,b={tournament:e,sendChange:t,onClose:()=>i(void 0)};return Z`<div class="club-rounds">
      <${A} icon="back" label="Earlier round" disabled=${c.number===1}
        onClick=${()=>n(c.number-1)} />
      <div class="grow centred">
        <h2>Round ${c.number}</h2>
        <small>${_?`${_} to finish${t?`. Tap a winner.`:``}`:`Complete`}</small>
      </div>
      <${A} icon="next" label="Later round" disabled=${U}
        onClick=${()=>n(c.number+1)} />
    </div>
    ${X.map(({name:e})=>Z`<div class="note club-inline">
        <p class="grow"><bdi>${e}</bdi> is paired from the next round.</p>
        ${t&&Z`<${a} onClick=${()=>s([e,...Y.slice(0,1)])}>Pair now<//>`}
      </div>`)}
    ${l}
    <ul class="list">${un(c.matches.filter(({players:e})=>e.some(u))).map(n=>Z`<${ln} key=${n.id} match=${n} warCount=${e.terms.war_count}
      onSelectWinner=${t&&(e=>i({match:n,winner:e}))}>
      ${t&&(U||n.status!==`bye`)&&Z`<${A} icon="more" label="More for ${n.players.join(` v `)}"
          onClick=${()=>i({match:n})} />`}
    <//>`)}</ul>
    ${r?.winner&&Z`<${it} ...${b} ...${r} marginRange=${e.margin_range} canForfeit />`}
    ${r&&!r.winner&&Z`<${ta} ...${b} ...${r} onSeat=${function(){s(r?.match.players),i(void 0)}} />`}
    ${o&&Z`<${ea} ...${b} names=${o} onClose=${()=>s(void 0)} />`}`}var Q=0;function ra({tournament:e,sendChange:t,onPair:n}){let[r,i]=M(!1),o=e.round_number>0&&ae(e);return Z`<div class="buttons">
    <${a} class="primary" icon="swords" disabled=${r} onClick=${async function(){i(!0),await t(`POST`,`/rounds`)?n():i(!1)}}>
      Pair round ${e.round_number+1}
    <//>
    ${o&&Z`<${a} onClick=${()=>lr(e,t)}>End here<//>`}
  </div>`}function ia({tournament:e,ownName:t}){let n=`/tournaments/${e.id}/standings`;return Z`<${ce} tournament=${e} ownName=${t} />
    <small>${le(e)}</small>
    <div class="buttons">
      <${r} icon="printer" path="${n}.pdf?paper=${$().paper}">PDF<//>
      <${r} path="${n}.csv">Spreadsheet (CSV)<//>
    </div>`}function aa({id:e,tab:t}){let{isGuest:n}=X(),r=ne(),[a,o]=M(Q),[s,c]=M(!1),l=ut(e),u=l.data?.view,U=t??(n||K(e)?`me`:void 0),Y=U!==`me`||!n||l.data&&!u,_=N(!!Y&&`/tournaments/${e}?round=${a}`),b=ot(void 0);(_.data||_.error?.status||!Y)&&(b.current=_.data);let v=b.current;j(()=>o(Q),[v?.round_number]);let g=v??u,h=_.error??l.error,x=n?`#/`:`#/club`;if(!g)return Z`<${y} title="Tournament" back=${x}><p class="empty">${h?.message}</p><//>`;let k=U??(g.finished?`standings`:g.round_number?`round`:`players`),C=t=>R(`/club/${e}/${t}`,{replace:!0}),$={...!E&&(n||r===!1||k===`me`)&&{me:`My match`},round:`Pairings`,standings:`Standings`,...!n&&{players:`Players`}},q=n?void 0:I(e,_.reload),O=Z`${g.clock&&Z`<${D} clock=${g.clock} />`}
    ${!n&&Z`<${A} icon="more" label="Menu" onClick=${()=>c(!0)} />`}`;return Z`<${y} title=${g.name} subtitle=${T(g)} back=${x} actions=${O}>
    <${i} label="Page of the tournament" options=${$} value=${k} onChange=${C} />
    <${sn} response=${g} />
    ${!n&&v?.pairing_refusal===null&&Z`<${ra} key=${v.revision} tournament=${v} sendChange=${q}
        onPair=${()=>C(`round`)} />`}
    ${k===`me`&&u&&Z`<${tn} view=${u} reload=${l.reload} />`}
    ${v&&Z`${k===`me`&&l.data&&!u&&Z`<${dt} tournament=${v} onSignup=${l.reload} />`}
      ${k===`round`&&Z`<${na} tournament=${v} sendChange=${q}
          onSelectRound=${e=>o(e===v.round_number?Q:e)} />`}
      ${k===`standings`&&Z`<${ia} tournament=${v} ownName=${u?.standing?.name} />`}
      ${k===`players`&&q&&Z`<${li} tournament=${v} sendChange=${q} />`}
      ${s&&Z`<${di} tournament=${v} sendChange=${q} onClose=${()=>c(!1)} />`}`}
    <small class="centred">${g.subtitle}</small>
  <//>`}function n({args:[e=`tournaments`,t]}){return Object.hasOwn(tt,e)?Z`<${nt} tab=${e} />`:e===`new`?Z`<${ai} />`:t===`room`?Z`<${rr} id=${e} />`:t===`slip`?Z`<${nn} key=${location.hash} tournamentId=${e} />`:Z`<${aa} key=${e} id=${e} tab=${t} />`}export{n as default};