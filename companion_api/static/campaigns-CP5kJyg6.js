import{t as e}from"./rolldown-runtime-P3Pd_6ND.js";import{i as z,n as sa,r as ss,t as i}from"./table_rules-LZBbJb9w.js";import{a,c as o,i as s,l as c,n as l,o as u,r as d,s as f,t as p}from"./rules-DtWY1aiT.js";import{$,A,C,D,E,F,H,I,K,L,N,O,P,Q as ee,S,T,U,V,Z,_,a as w,b,c as te,d as ne,et as y,f as re,ft as ie,g as ae,h as oe,k,l as g,lt as R,o as se,ot,p as le,pt as ue,r as de,rt as t,s as et,st,tt as B,u as nt,ut as h,v as rt}from"./index-bYnFO5xA.js";import{a as it,i as at,n as ce,o as tt,r as ct,t as lt}from"./setup-DQ9sskyv.js";import{n as ut,t as dt}from"./hall-BbjVDgJR.js";var en={clash:`Split the deck by colour and shuffle each half. Turn one of each, and enter both.`,challenge:`To challenge, turn and enter the loser's next card: it saves both, or dies too.`,battle:`Enter the two champions: the cards that you picked from each other's layer.`,casualties:`Enter the loser's face-down cards, or leave them unseen to play on.`};function tn(e){let{tutorial:t,lessonsRead:n}=B();return t&&!n.includes(e)}var nn=(...e)=>y({lessonsRead:[...new Set([...$().lessonsRead,...e])]});function rn({war:{phase:e,turn:t},lessons:n=en}){return!tn(e)||!n[e]||e===`clash`&&t>1?null:Z`<aside class="lesson" aria-label="Tutorial">
    <p>${n[e]}</p>
    <button type="button" onClick=${()=>nn(e)}>Got it</button>
  </aside>`}var an=([e,t])=>e===t?e:`${e}–${t}`;function on({odds:e}){return!B().coach||!e?null:Z`<aside class="coach" aria-label="Coach">
    <p>${[`win`,`tie`,`lose`].map(t=>Z`<span class=${t}><b>${an(e[t])}</b> ${t}</span>`)}</p>
    <p>Of ${e.cards} living: a count of public cards${e.unknown>0&&`, with ${e.unknown} casualties unknown`}</p>
  </aside>`}var v=({table:e,children:t})=>Z`<div class="moves">
    <${A} class="button" icon="undo" label="Undo" disabled=${!e.canUndo} onClick=${e.undo} />
    <${A} class="button" icon="redo" label="Redo" disabled=${!e.canRedo} onClick=${e.redo} />
    ${t}
  </div>`,sn={challenge:[`concede`,`Concede`],casualties:[`leave_unseen`,`Leave unseen`]},cn=(e,[t,n],r)=>Z`<button key=${t} type="button" class="button grow ${r}" onClick=${()=>e.sendEvents({type:t})}>
    ${n}</button>`;function x(e){if(e.isStalled)return Object.values(sn).map(t=>cn(e,t,``));let t=sn[e.view.war.phase];return t&&!e.view.commander?.challenging&&cn(e,t,`primary`)}function W({table:{id:e,view:t},children:n}){let{number:r,turn:i,outcome:a}=t.war;return i>0&&a.ending!==`abandoned`?Z`<div class="buttons">
    <a class="button" href="#/review/${e}/${r}" aria-label="Review this War">Review</a>${n}
  </div>`:n}var ln=3,G=({rules:e})=>[...Array(e.war_count).keys()],un=({players:e,commander:t})=>e.map(({name:e},n)=>t&&n===1?`Commanders`:e);function dn({view:e,onBoneyard:t}){let n=o(e,`red`),{boneyard:r}=e.war,i=r?.complete?r.cards.length+r.unknown.red+r.unknown.black:0,a=e=>e>0?`red`:e<0?`black`:`tie`,s=(e,t)=>Z`<span class="margin ${a(e)}" role="img"
      aria-label="${t}: ${e?`${u[a(e)]} by ${Math.abs(e)}`:`level`}">
      ${e>0&&`◂ `}${Math.abs(e)}${e<0&&` ▸`}
    </span>`;return Z`<div class="standing">
    ${G(e).map(e=>e<n.margins.length?s(n.margins[e],`War ${e+1}`):Z`<span class="margin"></span>`)}
    ${e.modifiers.total_war&&n.margins.length>1&&Z`=${s(n.total,`Total`)}`}
    <button type="button" class="bones" onClick=${t}>
      <${k} name=${r?`bones`:`lock`} />Boneyard
      ${i>0&&Z` <b>${i}</b>`}
    </button>
  </div>`}var M=({view:e})=>Z`<div class="scrolling" role="group" aria-label="Margins" tabindex="0"><table class="scoreboard">
    <thead>
      <tr><td></td>${G(e).map(t=>Z`<th scope="col">
          <span class=${e.rules.war_count>ln?`unseen`:``}>${`War `}</span>${t+1}
        </th>`)}<th scope="col">Total</th></tr>
    </thead>
    <tbody>
      ${e.players.map(({margins:t,total:n},r)=>Z`<tr>
          <th scope="row">${un(e)[r]}</th>
          ${G(e).map(e=>Z`<td class=${t[e]>0?`won`:``}>
              ${e in t?S(t[e]):`·`}
            </td>`)}
          <td class=${n>0?`won`:``}>${S(n)}</td>
        </tr>`)}
    </tbody>
  </table></div>`;function er(e){let{number:t,outcome:n}=e.war,[r,i]=e.rules.war_count>1?[`War ${t}`,`War ${t}`]:[`The War`,`the War`];if(n.ending===`abandoned`)return`${r} was abandoned`;if(!n.winner)return`${r} is a tie`;let a=n.ending===`attrition`?` by attrition`:``,{name:s}=o(e,n.winner);return`${s} wins ${i}${a}, with ${b(n.margin,`card`)} left`}function tr({table:e,maxCount:t=30}){let{data:n=[]}=rt(`/campaigns/${e.id}/achievements`,e.view.war.outcome&&e.revision);return n.map((n,r)=>n.length>0&&Z`<p class="honours">
        <span class="earner">
          <b>${e.view.players[r].name}</b> earned ${b(n.length,`achievement`)}
        </span>
        ${n.slice(-t).map(({title:e,text:t,tier:n})=>Z`<span class="honour ${n}" title=${t}><${k} name="medal" />${e}</span>`)}
      </p>`)}function nr({table:e,onChangeResult:t}){let{view:n}=e,r=n.players[n.winner],i=n.commander&&n.winner===1?`The commanders take`:`${r?.name} takes`,a=r?`${i} the Campaign`:`The Campaign is drawn`,o=n.finished&&n.rules.war_count>1,s=t&&n.war.reported_ending_final&&n.war.outcome.ending===`reported`;return Z`<section class="outcome" aria-label="Result">
    <h2 data-focus-fallback>${o?a:er(n)}</h2>
    ${o&&Z`<p class="quiet">${er(n)}.</p>`}
    <${M} view=${n} />
    ${s&&Z`<button type="button" class="link" onClick=${t}>Change the result</button>`}
    ${r?.profile&&Z`<p class="earned">
      <i class="token"></i>${b(r.tokens,`token`)} for ${r.name}</p>`}
    <${tr} table=${e} maxCount=${2} />
  </section>`}var q=({table:e})=>Z`<${C} icon="printer"
    path="/campaigns/${e.id}/report?paper=${$().paper}">Print the report<//>`;function rr({table:e}){let t=se(e,e.view.finished),{tournament:n}=e.notices;return e.view.finished?Z`<${W} table=${e}><${q} table=${e} /><//>
      <${v} table=${e}>
        ${n?Z`<a class="button primary grow" href="#/club/${n.id}">Back to the tournament</a>`:Z`<${E} class="primary grow"
              onClick=${()=>w(e)}>${t?`Join the rematch`:`Rematch`}<//>`}
      <//>`:Z`<${W} table=${e}>
      <${E} onClick=${()=>e.sendEvents({type:`next_war`},{type:`swap_colours`})}>
        Swap colours and go on
      <//>
    <//>
    <${v} table=${e}>
      <${E} class="primary grow" onClick=${()=>e.sendEvents({type:`next_war`})}>Next War<//>
    <//>`}var J={red:[`H`,`D`],black:[`C`,`S`]};function Y({side:e,enabledCards:t,pressedCards:n,onCard:r}){let{ranks:i,letters:a}=z(),o=(e,i)=>{let o=e+i,s=!t||t.includes(o),c=a[e]?.[0]??e,l=/^\D{2}/.test(c);return Z`<button type="button" key=${e} class="key ${l?`narrow`:``}"
      aria-label=${F(o)+(l?`, ${c}`:``)}
      aria-pressed=${n?.includes(o)} aria-disabled=${!s||void 0}
      tabindex=${s?0:-1} onClick=${()=>s&&r(o)}>
      ${c}<${P} suit=${i} />
    </button>`};return Z`<div class="pad ${e}" role="group" aria-label="${u[e]}'s cards" data-focus-fallback>
    ${J[e].map(e=>Z`<div class="suit">
        <span class="suit-mark"><${P} suit=${e} /></span>
        ${i.map(t=>o(t,e))}
      </div>`)}
  </div>`}var ir={H:`h♥ч`,D:`d♦б`,C:`c♣т`,S:`s♠п`},ar=`Rank, then suit: qs, 10h.`;function or(e,t){let n=e.slice(0,-1).replace(/^t$/,`10`),r=i.find(e=>[e,...t[e]??[]].some(e=>e.toLowerCase()===n)),a=Object.entries(ir).find(([,t])=>t.includes(e.slice(-1)))?.[0];return r&&a&&r+a}function sr({key:e,target:t,ctrlKey:n,metaKey:r,altKey:i}){let a=t.matches(`input:not([type=checkbox], [type=file]), select, textarea`);return/^[\p{L}\d?]$/u.test(e)&&!a&&!(n||r||i)}function cr({onCard:e,commands:t={},hint:n=``}){let r=ot(null),{letters:i}=z();st(()=>{let e=e=>re.get()&&sr(e)&&r.current?.focus();return addEventListener(`keydown`,e),()=>removeEventListener(`keydown`,e)},[]);function a(r,a){let o=r.value.toLowerCase().split(/[\s,;]+/);for(let[s,c]of o.entries()){let l=or(c,i);if(l)e(l);else if(s===o.length-1&&!a&&c!==`?`){s>0&&(r.value=c);return}else if(Object.hasOwn(t,c))t[c]?.();else if(c){T(`“${c.slice(0,20)}” is not a card. ${ar} ${n}`);break}}r.value=``}return Z`<input ref=${r} class="typed-entry" aria-label="Type a card" aria-description="${ar} ${n}"
    placeholder="Type a card: qs, 10h" autocomplete="off" autocapitalize="none" autocorrect="off" spellcheck=${!1}
    onInput=${({target:e})=>a(e,!1)}
    onKeyDown=${({key:e,target:t})=>e===`Enter`&&a(t,!0)} />`}function X({initialSide:e=`red`,...t}){let[n,r]=R(e);return Z`<${D} label="Army" options=${u} value=${n} onChange=${r} />
    <${Y} side=${n} ...${t} />
    <${cr} onCard=${function(e){r(I(e)),t.enabledCards?.includes(e)??!0?t.onCard(e):T(`The ${F(e)} cannot be selected here.`)}} />`}var lr=({title:e,onClose:t,children:n,...r})=>Z`<${g} title=${e} onClose=${t}><${X} ...${r} />${n}<//>`,j=(e,t)=>e.includes(t)?e.filter(e=>e!==t):[...e,t],Q=({subject:e})=>Z`<div class="empty"><${k} name="lock" /><p>
    <b>Fog of War.</b> ${e} is sealed until this War ends.</p></div>`;function ur({boneyard:e,onCard:t}){let{ranks:n}=z();return Z`<div class="boneyard">
    ${a.map(r=>{let i=e.unknown[r],a=function(e,t){return e?t?` has lost ${b(e,`card`)}`:`: ${b(e,`casualty`,`casualties`)} entered`:`: no casualties entered`}(e.cards.filter(e=>J[r].includes(e.at(-1))).length+i,e.complete);return Z`<div role="group" aria-label="${u[r]}'s casualties">
        <p><b>${u[r]}</b>${a}${i>0&&`, ${i} unknown`}</p>
        ${J[r].map(i=>Z`<div class="suit">
            <span class="suit-mark ${r}"><${P} suit=${i} /></span>${n.map(n=>function(n,r){let i=n+r;if(!e.cards.includes(i))return Z`<span class="plot" aria-hidden="true" data-rank=${n}></span>`;let a=Z`<${N} card=${i} />`;return t?Z`<button type="button" onClick=${()=>t(i)}>${a}</button>`:a}(n,i))}
          </div>`)}
      </div>`})}
  </div>`}function dr({table:e,field:t,backs:n,renderEmblem:r}){let{view:i}=e,{war:a}=i,o=se(e,i.finished);h(()=>{o&&nt(`/t/${o}/screen`,{replace:!0})},[o]);let{data:s}=_(e.id),c=`War ${a.number} · ${a.outcome?`Over`:`Turn ${a.turn}`}`;return Z`<${te} class="big-screen" tabindex="0" title=${c} subtitle=${i.title} back="#/t/${e.id}">
    <div class="board">
      <${d} view=${i} backs=${n} renderEmblem=${r} />
      <section class="felt ${a.sealed?`fog`:``}" aria-label="The field">
        ${a.outcome?Z`<${nr} table=${e} />`:Z`<${l} field=${t} backs=${n} />`}
      </section>
      ${!a.outcome&&Z`<p class="prompt">${a.prompt}</p>`}
    </div>
    <div class="stack">
      <section><h2 class="rubric">Campaign</h2><${M} view=${i} /></section>
      <section>
        <h2 class="rubric">Boneyard</h2>
        ${a.boneyard?Z`<${ur} boneyard=${a.boneyard} />`:Z`<${Q} subject="The Boneyard" />`}
      </section>
      ${s&&Z`<div class="scan-me"><${ae} rows=${s.links[0].qr} />
        <h2>Scan to join this table</h2></div>`}
    </div>
  <//>`}var ei=1500;function ti(e,t,n={cards:[],doubts:[]}){let[{cards:r,doubts:i},a]=R(n),[o,s]=R({}),[c,l]=R(0);return st(()=>{if(!e)return;let n=new AbortController,{signal:i}=n;return U(e,{cards:r},{signal:i}).then(e=>i.aborted||s({cards:r,revision:t,reading:e}),e=>{i.aborted||(s({error:e}),H(e)&&setTimeout(()=>i.aborted||l(c+1),ei))}),()=>n.abort()},[e,r,t,c]),{cards:r,doubts:i,reading:o.reading,error:o.error,isCurrent:!e||o.cards===r&&o.revision===t,toggleCard:e=>a(t=>({...t,cards:j(t.cards,e)})),addCards:(e,t)=>a(n=>({cards:[...new Set([...n.cards,...e])],doubts:t}))}}var ni=({selection:{doubts:e,addCards:t}})=>e.slice(0,1).map(n=>{let r=n=>t(n,e.slice(1));return Z`<div class="panel doubt" role="group" aria-label="A doubtful card">
      <p><b>One card was hard to read. Which is it?</b></p>
      <div class="card-buttons">
        ${n.map(e=>Z`<button type="button" onClick=${()=>r([e])}><${N} card=${e} /></button>`)}
        <button type="button" class="link" onClick=${()=>r([])}>None of these</button>
      </div>
    </div>`}),ri=({label:e,count:t,max:n,onChange:r})=>Z`<div class="count" role="group" aria-label=${e}>
    <small>${e}</small>
    <${A} class="button" icon="minus" label="One fewer" disabled=${t<1}
      onClick=${()=>r(t-1)} />
    <b aria-live="polite">${t}</b>
    <${A} class="button" icon="plus" label="One more" disabled=${t>=n}
      onClick=${()=>r(t+1)} />
  </div>`;function ii(e,t){let[n,r]=R({}),i=a.filter(e=>t[e]!==null),o=Object.fromEntries(i.map(e=>[e,Math.min(n[e]??1/0,t[e])]));return{counts:o,controls:i.length>0&&Z`<div class="counts">
      ${i.map(i=>Z`<${ri} label="${u[i]}'s ${e}" count=${o[i]}
          max=${t[i]} onChange=${e=>r({...n,[i]:e})} />`)}
    </div>`,decrements:i.flatMap(e=>Array(t[e]-o[e]).fill(e))}}var ai={battle:`Battle`,rescue:`Rescue`,assassination:`Two over Ace`,challenge:`Challenge`},oi=({cards:e,onCorrect:t})=>Z`<div class="card-buttons">
    <small>Wrong card? Tap it:</small>
    ${e.filter(Boolean).map(e=>Z`<button type="button" aria-label="Correct ${F(e)}" onClick=${()=>t(e)}>
        <${N} card=${e} />
      </button>`)}
  </div>`;function si({entry:e,remarks:t,onCorrect:n}){let{turn:r,kind:i,text:a,decks:o,math:s,cards:c,citations:l}=e,u=n&&c.length>0&&Z`<${oi} cards=${c} onCorrect=${n} />`;return!r&&!u?Z`<li class="entry ${i}"><p>${L(a)}</p>${t}</li>`:Z`<li class="entry">
    <details>
      <summary>
        <span class="turn">${r}</span>
        <span class="grow">
          ${ai[i]&&Z`<span class="mark">${ai[i]}</span> `}${L(a)}
          ${l.map(e=>Z` <span class="honour gold"><${k} name="star" />Juggernaut: ${F(e)}</span>`)}
        </span>
        <small>${o.red}–${o.black}</small>
      </summary>
      <div class="math">
        ${s.length>0&&Z`<h3 class="rubric">Combat Math</h3>`}
        ${s.map(e=>Z`<p>${e}</p>`)}
        ${u}
      </div>
    </details>
    ${t}
  </li>`}function ci({id:e,revision:t,view:{war:n,wars:r}}){let[i,a]=R(null),o=i<n.place?i??n.place:n.place,s=n.sealed&&o===n.place,{data:c}=rt(!s&&`/campaigns/${e}/wars/${o}`,t),l=Object.fromEntries(r.map((e,t)=>[t+1,e?`War ${e}`:`Abandoned`]));return{warPosition:o,isSealed:s,tabs:n.place>1&&Z`<${D} class="wars" label="War" options=${l} value=${o}
      onChange=${e=>a(Number(e)===n.place?null:Number(e))} />`,record:c}}function li({table:e,selectedWar:{warPosition:t,isSealed:n,record:r},renderRemarks:i}){let[a,o]=R(null);if(n)return Z`<${Q} subject="The Chronicle" />`;if(!r)return null;if(!r.entries.length)return Z`<div class="empty"><${k} name="book" /><p>The Chronicle begins with the first Clash.</p></div>`;let s=e.view.cards!==`virtual`,c=async n=>await e.sendEvents({war:t,...a,card:n})&&o(null),l=({turn:e},t)=>e?{type:`correct`,turn:e}:{type:`correct_note`,entry:t},u=r.entries.map((e,n)=>Z`<${si} key=${n} entry=${e} remarks=${i?.(t,e)}
      onCorrect=${s&&(t=>o({...l(e,n),was:t}))} />`);return Z`${e.view.war.outcome&&t===e.view.war.place&&Z`<${tr} table=${e} />`}
    <small class="centred">Tap a turn for its Combat Math${s&&`, or to correct a card`}.</small>
    <ol class="list chronicle">${u.reverse()}</ol>
    <${C} path="/campaigns/${e.id}/wars/${t}/record">War record<//>
    ${a&&Z`<${lr} title="Not the ${F(a.was)}, but…"
        initialSide=${I(a.was)} pressedCards=${[a.was]}
        onCard=${c} onClose=${()=>o(null)} />`}`}var ui={chronicle:`Chronicle`,boneyard:`Boneyard`,hall:`Hall`,rules:`Rules`};function di(e,t){let{profile:n,name:r}=e.view.players[t];return{"This Campaign":`/campaigns/${e.id}/seats/${t}/hall`,...n&&{[`With ${r}, in all finished Wars`]:`/profiles/${n}/hall`}}}function ea({table:e,selectedWar:{warPosition:t,isSealed:n,record:r},onCatchUp:i}){let[a,o]=R(null),{war:s}=e.view;if(n)return Z`<${Q} subject="The Boneyard" />`;if(!r)return null;let{unknown:c}=r.boneyard,l=a&&r.sides.indexOf(I(a));return Z`<${ur} boneyard=${r.boneyard} onCard=${o} />
    ${t===s.place&&c.red+c.black>0&&Z`<${E} icon="camera" onClick=${i}>Name the unknown<//>`}
    ${a&&Z`<${dt} card=${a} hallPaths=${s.sealed?{}:di(e,l)}
      onClose=${()=>o(null)} />`}`}function ta({table:e}){let[t,n]=R(0);if(e.view.war.sealed)return Z`<${Q} subject="The Hall of Valor" />`;let r=di(e,t);return Z`<${D} class="wars" label="Player" options=${{...un(e.view)}}
      value=${t} onChange=${n} />
    <${ut} path=${r[`This Campaign`]} hallPaths=${r} version=${e.revision} />`}function na({table:e,tab:t,onTabChange:n,renderRemarks:r,onCatchUp:i}){let a=ci(e),o=Object.entries(sa).some(([t,n])=>e.view.rules[t]!==n);return Z`<${D} label="Page of the manual" options=${ui} value=${t} onChange=${n} />
    ${(t===`chronicle`||t===`boneyard`)&&a.tabs}
    ${t===`chronicle`&&Z`<${li} table=${e} selectedWar=${a}
      renderRemarks=${r} />`}
    ${t===`boneyard`&&Z`<${ea} table=${e} selectedWar=${a} onCatchUp=${i} />`}
    ${t===`hall`&&Z`<${ta} table=${e} />`}
    ${t===`rules`&&o&&Z`<p class="note">These are the standard rules. This table plays ${e.view.title}.</p>`}
    ${t===`rules`&&Z`<${p} />`}`}function ra({table:e,photoReading:t,onOption:n,onClose:r}){let[i,a]=R(!1),o=ti(`/campaigns/${e.id}/reading`,e.revision,t),{cards:s,doubts:c,toggleCard:l,isCurrent:u,error:d,reading:f=t}=o,{options:p,message:$}=d?{options:[],message:d.message}:f;return Z`<${g} class=${i?`tall`:``} title="Check the photo" onClose=${r}>
    ${i&&Z`<${X} initialSide=${s.length&&I(s[0])===`red`?`black`:`red`}
      pressedCards=${s} onCard=${l} />`}
    <div class="card-buttons">
      ${s.map(e=>Z`<button type="button" class="removable" aria-label="Remove ${F(e)}"
          onClick=${()=>l(e)}>
          <${N} card=${e} /><${k} name="close" />
        </button>`)}
      ${!i&&Z`<button type="button" class="link" onClick=${()=>a(!0)}>Add a card</button>`}
    </div>
    <${ni} selection=${o} />
    ${$&&!c.length&&Z`<p class="note">${V($)}</p>`}
    ${p.length>1&&Z`<h3>Which happened?</h3>`}
    ${p.map(e=>Z`<button type="button"
        class="button option ${p.length>1||c.length?``:`primary`}" disabled=${!u}
        onClick=${()=>n(f,e)}><span>${L(e.label)}</span></button>`)}
  <//>`}function ia({table:e,onBoneyard:t}){let n=`/campaigns/${e.id}`,[r,i]=R(null);function a({revision:t},{events:n}){return i(null),e.sendAction(n,{revision:t})}let o=e.view.commander?`Each Clash, then each step after it`:`One card, a Clash, or a whole Battle`;return Z`<div class="tray">
      <p class="quiet">${o}, with a corner of each card in view.</p>
      <${le} onPhoto=${async function(e){let t=await K(`${n}/photo`,e),{options:r,cards:o,doubts:s,message:c}=t;r.length===1&&!s.length?await a(t,r[0]):o.length||s.length?i(t):T(V(c))}} />
      ${!e.view.war.sealed&&Z`<button type="button" class="link" onClick=${t}>Lost track? Photograph the Boneyard</button>`}
    </div>
    <${v} table=${e}>${x(e)}<//>
    ${r&&Z`<${ra} table=${e} photoReading=${r} onOption=${a}
        onClose=${()=>i(null)} />`}`}var aa=[[`2H`,`2D`].flatMap(e=>[`AC`,`AS`].map(t=>[e,t])),[`2C`,`2S`].flatMap(e=>[`AH`,`AD`].map(t=>[e,t]))].flat();async function oa(e,t,n){await e.sendEvents({type:`deed`,...t})&&(T(`Noted for the Hall of Valor.`),n())}var n={result:function({table:e,onClose:t}){let{view:n}=e,[r,i]=R(null),s=2*z().ranks.length,{outcome:c,decks:l,stakes:u,reported_ending_final:d}=n.war,f=c?`correct_result`:`result`,p=async n=>await e.sendEvents({type:f,...n})&&t(),$=Object.fromEntries(a.map(e=>[e,o(n,e).name])),A=r?c?s:l[r]+u[r]:0;return Z`<${g} title="Who won War ${n.war.number}?" onClose=${t}>
    ${d&&!c&&Z`<p class="note">A result ends the War. ${`That opens the Boneyard, so the War cannot be resumed.`}</p>`}
    <${D} class="choice winners" label="Winner" options=${{red:$.red,tie:`A tie`,black:$.black}}
      value=${r} onChange=${e=>e===`tie`?p({winner:null}):i(e)} />
    <div class="numbers" role="group" aria-label="Cards left">
      <p>${r?`With how many cards left?`:`Choose the winner first.`}</p>
      ${Array.from({length:s},(e,t)=>Z`<button type="button" class="key" disabled=${t>=A}
          onClick=${()=>p({winner:r,cards_left:t+1})}>${t+1}</button>`)}
    </div>
  <//>`},assassination:function({table:e,onClose:t}){return Z`<${g} title="Which Two, and which Ace?" onClose=${t}>
    <div class="pairs">
      ${aa.map(([n,r])=>Z`<${E} onClick=${()=>((n,r)=>oa(e,{feat:`assassination`,hero:n,other:r},t))(n,r)}>
          <${N} card=${n} /> over <${N} card=${r} />
        <//>`)}
    </div>
  <//>`},rescue:function({table:e,onClose:t}){let[n,r]=R(null),i=r=>oa(e,{feat:`rescue`,hero:n,other:r},t);return Z`<${lr} title=${n?`Which card did it save?`:`Which card was the rescuer?`}
    onClose=${t}
    pressedCards=${[n]} onCard=${e=>n?e===n?r(null):i(e):r(e)}>
    <${E} disabled=${!n} onClick=${()=>i(null)}>We forget which it saved<//>
  <//>`}};function ca({table:e,onOpenSheet:t}){let{rules:n,ranks:r}=z(),i=a.map(t=>o(e.view,t)).filter(({reserves:e})=>e!==null);return Z`<div class="tray">
      ${i.length>0&&Z`<div class="pairs">
          ${i.map(({side:t,name:n,reserves:r})=>Z`<button type="button" class="button spend ${t}" disabled=${!r}
              onClick=${()=>e.sendAction([{type:`spend_reserve`,side:t}],{repeatable:!0})}>
              <span><span class="name">${n}</span> challenges</span><${s} remainingCount=${r} />
            </button>`)}
        </div>`}
      <div class="pairs">
        ${n.two_beats_ace&&r.includes(`2`)&&Z`<${E} icon="swords" onClick=${()=>t(`assassination`)}>Two over Ace<//>`}
        <${E} icon="shield" onClick=${()=>t(`rescue`)}>A Rescue<//>
      </div>
    </div>
    <${v} table=${e}>
      <${E} class="primary grow" icon="flag" onClick=${()=>t(`result`)}>Enter the result<//>
    <//>`}var la={card:[330],beaten:[392,262],battle:[196,196,294],over:[392,523,659,784]},ua=.11,m;addEventListener(`click`,()=>{$().sound&&(m??=new AudioContext).resume()});function da({revision:e,view:{war:t}}){let n=ot(e);h(()=>{if(n.current===e)return;n.current=e;let r=t.field?.compared&&!t.field.settled,i=t.outcome?`over`:r?t.field.winner?`beaten`:`battle`:`card`;$().sound&&m&&la[i].forEach((e,t)=>{let n=m.currentTime+t*ua,r=new OscillatorNode(m,{type:`triangle`,frequency:e}),i=new GainNode(m);i.gain.setValueAtTime(.2,n).exponentialRampToValueAtTime(.001,n+2*ua),r.connect(i).connect(m.destination),r.start(n),r.stop(n+2*ua)})},[e])}var eo=({field:e})=>e&&!e.settled?e.cards.length:0;function to(e,t){let{war:n}=e.view;return e.sendAction([{type:`show`,card:t}],{canRebase:({war:e})=>n.awaiting.length===2&&e.turn===n.turn&&eo(e)===eo(n)+1&&String(e.awaiting)===I(t)})}function no({table:e}){let t=()=>e.sendEvents({type:`concede`}),n=()=>e.sendEvents({type:`leave_unseen`}),r={c:t,concede:t,u:n,unseen:n,"?":()=>e.sendAction([{type:`show`,card:null}],{repeatable:!0}),undo:e.undo,redo:e.redo};return Z`<${cr} onCard=${t=>to(e,t)} commands=${r}
    hint="Or type concede, unseen, undo or redo, and press Enter." />`}function ro({table:e}){let[t,n]=R({}),r=e.pendingTaps.flatMap(({events:e=[]})=>e).flatMap(({card:e})=>e??[]),i=e.pendingTaps.at(-1),a=i.events?.at(-1).card,o=t.lastTapId===i.id?t.side:a?f(I(a)):`red`;return Z`<div class="queue" role="group" aria-label="Waiting for ${ie}">
      <${D} label="Army" options=${u} value=${o}
        onChange=${e=>n({lastTapId:i.id,side:e})} />
      ${r.slice(-4).map(e=>Z`<${N} card=${e} />`)}
    </div>
    <${Y} side=${o} onCard=${t=>e.sendEvents({type:`show`,card:t})} />
    <${v} table=${e}>${x(e)}<//>`}function io({table:e}){let{war:t}=e.view,[n,r]=R(`red`);if(e.isStalled)return Z`<${ro} table=${e} />`;let i=t.awaiting.length===2,a=i?n:t.awaiting[0];return Z`<${Y} side=${a} enabledCards=${t.playable}
    onCard=${t=>to(e,t)} />
    <${v} table=${e}>
      ${x(e)}
      ${i&&Z`<button key="flip" type="button" class="button grow flip"
          onClick=${()=>r(f(n))}>
          <${k} name="swap" />${u[f(n)]} first
        </button>`}
    <//>`}var ao=4e3,oo=3e5,so=`Play the War, then enter its result.`,co={tap:[`keys`,`Tap`],photo:[`camera`,`Photo`],results:[`flag`,`Results`],watch:[`eye`,`Watch`]},lo=matchMedia(`(min-width: 900px) and (min-height: 520px)`),uo=t(lo.matches);lo.addEventListener(`change`,()=>uo.set(lo.matches));var es={...n,catchUp:function({table:e,onClose:t}){let{view:n}=e,{boneyard:r,decks:i,stakes:o,outcome:s,reported_ending_final:c}=n.war,{ranks:l}=z(),u=a.flatMap(e=>J[e].flatMap(e=>l.map(t=>t+e))),d=`/campaigns/${e.id}/boneyard`,f=ti(r&&`${d}/reading`,e.revision),p={red:i.red+o.red,black:i.black+o.black},$=f.reading??{cards:[],in_step:!0,decks:p,revision:e.revision},{cards:A,revision:C}=$,D=ii(`deck`,$.decks),F=ii(`reserves`,Object.fromEntries(n.players.map(({side:e,reserves:t})=>[e,t]))),H=$.in_step&&!D.decrements.length&&!F.decrements.length,I=c&&!s&&Object.values(D.counts).includes(0);return Z`<${g} class="tall catch-up" title="Catch up" onClose=${t}>
    ${r?Z`<p class="quiet">Fan the Boneyard so that every corner shows, in several photos if need be, or tap its cards.</p>
          <${le} plain onPhoto=${async function(e){let t=await K(`${d}/photo`,e);f.addCards(t.cards,t.doubts)}} />
          <${ni} selection=${f} />
          <${X} initialSide=${r.unknown.black>r.unknown.red?`black`:`red`}
            enabledCards=${u.filter(e=>!r.cards.includes(e))} onCard=${f.toggleCard}
            pressedCards=${f.cards.filter(e=>!r.cards.includes(e))} />`:Z`<p class="quiet">The Boneyard stays face down. Put any cards at stake back, and count both decks.</p>`}
    ${!s&&Z`${D.controls}${F.controls}`}
    ${!H&&Z`<p class="note">Check these counts at the table. The Hall credits only turns that were seen.</p>`}
    ${I&&Z`<p class="note">An empty deck ends the War. ${`That opens the Boneyard, so the War cannot be resumed.`}</p>`}
    <div class="sheet-footer">
      ${f.error&&Z`<p class="note">${f.error.message}</p>`}
      <${E} class="primary" disabled=${!f.isCurrent||H&&!A.length}
        onClick=${async function(){let n=H?{type:`name_casualties`,cards:A}:{type:`resync`,cards:A,...D.counts},r=F.decrements.map(e=>({type:`spend_reserve`,side:e}));await e.sendAction([n,...r],{revision:C})&&t()}}>
        ${H&&A.length?`Name ${b(A.length,`casualty`,`casualties`)}`:`Bring the War in step`}
      <//>
    </div>
  <//>`},abandon:({table:e,onClose:t})=>Z`<${et} title="Abandon this War?" confirmLabel="Abandon"
      onConfirm=${()=>e.sendEvents({type:`abandon`})} onClose=${t}>
      It counts for nobody and is fought again. Reserves that were spent stay spent.
      ${e.view.war.reported_ending_final&&Z`<br /><b>${`That opens the Boneyard, so the War cannot be resumed.`}</b>`}
    <//>`},ts={...es,menu:function({table:e,isSolo:t,onOpenSheet:n,onClose:r}){let{war:i}=e.view,{coach:a}=B(),o=(e,t)=>Z`<${k} name=${e} /><b class="grow">${t}</b>`,s=(e,t,n)=>Z`<button type="button" class="row" onClick=${n}>${o(e,t)}</button>`;return Z`<${g} title="This table" onClose=${r}>
    <p class="quiet">${e.view.title}</p>
    <div class="list">
      ${!ue&&s(`qr`,`Invite a phone`,()=>n(`invite`))}
      <a class="row" href="#/t/${e.id}/screen" onClick=${r}>${o(`screen`,`Big screen`)}</a>
      ${!t&&!i.started&&s(`swap`,`Swap colours`,async()=>await e.sendEvents({type:`swap_colours`})&&r())}
      ${e.view.cards!==`virtual`&&!i.outcome&&s(`bones`,`Catch up on missed turns`,()=>n(`catchUp`))}
      ${i.started&&!i.outcome&&s(`flag`,`Abandon this War`,()=>n(`abandon`))}
      ${s(`sliders`,`Settings`,()=>n(`settings`))}
      <${O} label="Coach" hint=${i.sealed?`Silent under Fog of War`:`Counts the cards before a Challenge`}
        checked=${a} onChange=${e=>y({coach:e})} />
    </div>
    ${e.view.cards!==`virtual`&&Z`<${tt} indices=${e.view.indices}
      onChange=${t=>e.sendEvents({type:`set_indices`,indices:t})} />`}
  <//>`},invite:({table:e,onClose:t})=>Z`<${g} title="Invite a phone" onClose=${t}><${oe} tableId=${e.id} /><//>`,settings:({onClose:e})=>Z`<${g} title="Settings" onClose=${e}><${ne} /><//>`};function ns({revision:e},t){let[n,r]=R(null);return h(()=>{let n=setTimeout(()=>r(e),t);return()=>clearTimeout(n)},[e]),n===e}function rs({war:{field:e,decks:t,outcome:n}}){let r=e&&(e.hidden.length?e.hidden:e.cards).at(-1),i=r?`Last card: ${F(r)}. `:``;return n?`${i}The War is over.`:!e||e.settled?`${i}Decks: Red ${t.red}, Black ${t.black}.`:i}function is({table:e,onOpenSheet:t,mode:n,setMode:r}){let i=Object.entries(co).map(([e,[t,n]])=>[e,Z`<${k} name=${t} />${n}`]);return Z`${n!==`results`&&Z`<${no} table=${e} />`}
    <${D} label="Way of keeping score" options=${Object.fromEntries(i)} value=${n}
    onChange=${r} />
    ${n===`tap`&&Z`<${io} table=${e} />`}
    ${n===`photo`&&Z`<${ia} table=${e} onBoneyard=${()=>t(`catchUp`)} />`}
    ${n===`results`&&Z`<${ca} table=${e} onOpenSheet=${t} />`}`}var as=e=>Z`<${ss.Provider} value=${e.table.view}><${os} ...${e} /><//>`;function os({table:e,args:t=[],isSolo:n,controls:r,postWarControls:i,renderEmblem:a,banner:o,renderRemarks:s,CameraPanel:u}){let{view:f}=e,{war:p}=f,$=B(),[C,D]=R(!1),[E,F]=R(null),[H,I]=R(`chronicle`),K=c(f),L=ns(e,ao*ee()),N=L&&$.autoplay&&!r&&p.field?.settled&&!p.outcome?null:p.field,O=uo.use(),P=t[0]===`screen`,S=ns(e,oo);if(de(P||!(S||p.outcome)),da(e),h(()=>F(e=>e in es?null:e),[p.place,!p.outcome]),P){let t=L&&p.sealed&&p.field?.settled;return Z`<${dr} table=${e} field=${t?null:p.field} backs=${K}
      renderEmblem=${a} />`}let T=C?`watch`:$.way;function U(e){I(e),O||F(`manual`)}let V=()=>F(null),_=Z`<${na} table=${e} tab=${H} onTabChange=${I}
    renderRemarks=${s} onCatchUp=${()=>F(`catchUp`)} />`,w=T===`results`&&!r,b=Z`${!O&&Z`<${A} icon="book" label="Field Manual" onClick=${()=>U(H)} />`}
    <${A} icon="more" label="Menu" onClick=${()=>F(`menu`)} />`,ne=p.outcome||w?`War ${p.number} of ${f.rules.war_count}`:`War ${p.number} · Turn ${p.turn}`,re=e.notices.tournament&&`#/club/${e.notices.tournament.id}`;return Z`<${te} class="table" title=${ne} subtitle=${f.title} back=${re} actions=${b}>
    <div class="board ${p.outcome?`over`:``}">
      <p class="unseen" role="status">${rs(f)}</p>
      <${d} view=${f} backs=${K} renderEmblem=${a} />
      <section class="felt ${p.sealed?`fog`:``}" aria-label="The field">
        <${dn} view=${f} onBoneyard=${()=>U(`boneyard`)} />
        ${o}
        ${(p.outcome?N:!w)&&Z`<${l} field=${N} backs=${K} />`}
        ${w&&!p.outcome&&Z`<div class="outcome"><h2>War ${p.number} is under way</h2><${M} view=${f} /></div>`}
        ${p.outcome&&Z`<${nr} table=${e} onChangeResult=${()=>F(`result`)} />`}
        ${!w&&Z`<${on} odds=${p.odds} />`}
        ${!w&&!r&&!f.commander?.challenging&&Z`<${rn} war=${p} />`}
      </section>
      <section class="dock" aria-label="Controls" aria-busy=${e.isBusy}>
        ${!p.outcome&&Z`<p class="prompt" aria-live="polite">${w?so:p.prompt}</p>`}
        ${!p.outcome&&(r??Z`<${is} table=${e} mode=${T} setMode=${function(e){D(e===`watch`),e!==`watch`&&y({way:e})}}
          onOpenSheet=${F} />`)}
        ${C&&Z`<${u} table=${e} onClose=${()=>D(!1)} />`}
        ${C&&!p.outcome&&!r&&Z`<${v} table=${e}>${x(e)}<//>`}
        ${p.outcome&&(i??Z`<${rr} table=${e} />`)}
      </section>
    </div>
    ${O&&Z`<section class="beside" aria-label="Field Manual" tabindex="0">${_}</section>`}
    ${E===`manual`&&!O&&Z`<${g} class="tall" title="Field Manual"
      onClose=${V}>${_}<//>`}
    ${ts[E]&&Z`<${ts[E]} table=${e} isSolo=${n} onOpenSheet=${F}
      onClose=${V} />`}
  <//>`}var r=e({HouseRules:()=>it,IndicesField:()=>tt,Lesson:()=>rn,ModifierSwitches:()=>lt,MoveBar:()=>v,ReportButton:()=>q,Setup:()=>ce,Table:()=>as,describeModifiers:()=>ct,findProfileByName:()=>at,markLessonsRead:()=>nn,toggleItem:()=>j,useCardBacks:()=>c,useIsLessonUnread:()=>tn});export{W as a,nn as c,q as i,tn as l,as as n,v as o,j as r,rn as s,r as t};