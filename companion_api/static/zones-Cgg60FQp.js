const __vite__mapDeps=(i,m=__vite__mapDeps,d=(m.f||(m.f=["./screen-DK2UiC_V.js","./index-bYnFO5xA.js","./index-CFn5yKTQ.css","./pdf_preview-CEs8rRZI.js","./picture-L2Xi0kRE.js","./pdf_preview-BUkvRbBw.css"])))=>i.map(i=>d[i]);
import{t as e}from"./rolldown-runtime-P3Pd_6ND.js";import{$,A,B as or,C as i,D as a,E as o,K as s,O as c,T,Z,a as d,b,c as _,et as f,h,i as g,k,l,lt as y,m,n as x,nt as t,o as C,ot as w,p,pt as n,r as ee,s as D,t as te,ut as O,v,w as ne,z as re}from"./index-bYnFO5xA.js";import{t as ie}from"./picture-L2Xi0kRE.js";var E=e=>`art/zones/${e}.svg`,j=e=>e[0].toUpperCase()+e.slice(1),M=e=>Object.values(e).sort((e,t)=>e.cost-t.cost||e.id-t.id),N=({kind:e,value:t,isModified:n})=>Z`<b class="z-badge ${e} ${n?`changed`:``}">
    <span class="unseen">${` ${e} `}</span>${t}</b>`,P=({card:e,currentStats:t=e})=>e.type===`unit`&&Z`<${N} kind="attack" value=${t.attack} isModified=${t.attack!==e.attack} />
    <${N} kind="health" value=${t.health} isModified=${t.health!==e.health} />`,ae=({card:e})=>Z`<span class="z-picture">
    <img src=${e.photoUrl??E(e.picture)} alt="" />
    <${N} kind="cost" value=${e.cost} /><${P} card=${e} />
  </span>`,oe=({card:e})=>Z`<figure class="z-face ${e.type}">
    <${ae} card=${e} />
    <figcaption>
      <span class="z-type">${e.type}</span>
      ${e.ability&&Z`<p class="z-ability">${e.ability}</p>`}
      ${e.by_hand&&Z`<span class="z-type">Resolved by the players</span>`}
      ${e.flavour&&Z`<p><i>${e.flavour}</i></p>`}
    </figcaption>
  </figure>`,F=({card:e,isUnplayable:t,onClick:n})=>Z`<button type="button" class="z-tile ${e.type} ${t?`barred`:``}" onClick=${n}>
    <span class="z-name">${e.name}</span>
    <${ae} card=${e} />
    ${t&&Z`<span class="unseen">, cannot be played now</span>`}
  </button>`;function se({piece:e,card:t,isSelected:n,role:r,onClick:i}){let a=[!e.ready&&`exhausted`,e.may_choose&&`wanted`,r].filter(Boolean);return Z`<button type="button" class="z-token seat${e.owner} ${a.join(` `)}"
    aria-pressed=${n} data-piece=${e.number} onClick=${i}>
    <span class="z-name">${t.name}</span>
    <span class="z-picture">
      <img src=${t.photoUrl??E(t.picture)} alt="" />
      <${P} card=${t} currentStats=${e} />
      ${e.damage>0&&Z`<b class="z-damage">−${e.damage}<span class="unseen"> damage</span></b>`}
    </span>
    <span class="unseen">, ${e.ready?`ready`:`exhausted`}${r&&`, ${r}`}</span>
  </button>`}var ce=99,I={repeatable:!0},L={hand:`Hand`,deck:`Deck`,supply:`Supply`,discard:`Discards`},le={score:`Score`,ready_supply:`Ready supply`,supply:`Supply`,hand:`Hand`,deck:`Deck`},R=({label:e,value:t,min:n=0,onStep:r})=>Z`<div class="row z-stepper">
    <b class="grow">${e}</b>
    <${A} icon="minus" label="${e}: less" disabled=${t<=n} onClick=${()=>r(-1)} />
    <output aria-label=${e}>${t}</output>
    <${A} icon="plus" label="${e}: more" disabled=${t>=ce}
      onClick=${()=>r(1)} />
  </div>`;function z(e,t){let n=t.zones.map((e,t)=>[t,j(e)]),r=[[`staging`,`Staging`]];return[...{unit:[...r,...n],item:r,territory:n}[e]??[],...Object.entries(L)]}var B=({destinations:e,onPick:t})=>Z`<section>
    <h3 class="rubric">Move it to</h3>
    <div class="z-places">${e.map(([e,n])=>Z`<${o} onClick=${()=>t(e)}>${n}<//>`)}</div>
  </section>`;function ue({table:e,piece:t,card:n,onClose:r}){let[i,a]=y(!1),o=n=>e.sendAction([{kind:`alter`,piece:t.number,lasting:i,...n}],I),s=async n=>await e.sendEvents({kind:`relocate`,piece:t.number,to:n})&&r(),T=z(n.type,e.view).filter(([n])=>t.number===e.view.combat?.attacker||n!==(t.zone??`staging`));return Z`<${l} title=${n.name} onClose=${r}>
    <${oe} card=${n} />
    ${n.type!==`territory`&&Z`<div class="list">
        <${c} label="Ready" checked=${t.ready} onChange=${e=>o({ready:e})} />
        ${n.type===`unit`&&[`damage`,`attack`,`health`].map(e=>Z`<${R} label=${j(e)} value=${t[e]}
      onStep=${t=>o({[e]:t})} />`)}
        ${n.type===`unit`&&Z`<${c} label="For good" hint="Otherwise attack and health change for this turn" checked=${i}
            onChange=${a} />`}
      </div>`}
    <${B} destinations=${[...T,[`other side`,`Other side`]]} onPick=${s} />
  <//>`}function de({table:e,seat:t,cards:n}){let[r,i]=y(`hand`),[a,o]=y(``),{discard:s}=e.view.players[t],c=M(n).filter(e=>r!==`discard`||s.includes(e.id)),T=c.find(e=>String(e.id)===a);return Z`<section>
      <h3 class="rubric">Move a card without paying</h3>
      <div class="z-pair">
        <label class="field">From
          <select value=${r} onChange=${({target:e})=>i(e.value)}>
            ${Object.entries(L).map(([e,t])=>Z`<option value=${e}>${t}</option>`)}
          </select>
        </label>
        <label class="field">Card
          <select value=${T?a:``} onChange=${({target:e})=>o(e.value)}>
            <option value="">Choose…</option>
            ${c.map(e=>Z`<option value=${e.id}>${e.name}</option>`)}
          </select>
        </label>
      </div>
    </section>
    ${T&&Z`<${B}
      destinations=${z(T.type,e.view).filter(([e])=>e!==r)} onPick=${async n=>await e.sendEvents({kind:`transfer`,seat:t,card:T.id,source:r,to:n})&&o(``)} />`}`}function et({table:e,seat:t,cards:n,onClose:r}){let[i,a]=y(!1),s=e.view.players[t],c=(e,n)=>({kind:`recount`,seat:t,count:e,change:n});return i?Z`<${D} title="${s.name} resigns?" confirmLabel="Resign" onConfirm=${()=>e.sendEvents({kind:`resign`,seat:t})}
      onClose=${r}>
      ${e.view.players[1-t].name} will win the game.
    <//>`:Z`<${l} title=${s.name} onClose=${r}>
    <div class="list">
      ${Object.entries(le).map(([t,n])=>Z`<${R} label=${n} value=${s[t]}
          onStep=${n=>e.sendAction([c(t,n)],I)} />`)}
    </div>
    <${o} onClick=${()=>e.sendEvents(c(`deck`,-1),c(`hand`,1))}>Draw a card<//>
    <p><b>Discards: </b>${s.discard.map(e=>n[e].name).join(`, `)||`none`}.</p>
    <${de} table=${e} seat=${t} cards=${n} />
    <${o} icon="flag" onClick=${()=>a(!0)}>Resign<//>
  <//>`}var V=t(`zones-table-seats`,[]),tt=e=>new Map(V.use()).get(e);function H(e,t){V.set([...V.get().slice(-99),[e,t]])}async function nt(e){let t=new Map(V.get()).get(e.id);await d(e);let n=location.hash.match(/^#\/t\/([\w-]+)/)?.[1];n&&t!==void 0&&H(n,t)}var rt=({players:e,tableId:t})=>Z`<div class="buttons z-even" role="group" aria-label="Whose phone is this?">
    ${e.map(({name:e},n)=>Z`<${o} onClick=${()=>H(t,n)}>I am ${e}<//>`)}
  </div>`,it=900,U=/\.(csv|tsv|txt|xlsx)$/i,W=({findings:e})=>Z`<ul class="z-lines">${e.map(e=>Z`<li>${j(e)}</li>`)}</ul>`;async function at(e,t){let{picture_names:n}=await or(`/zones-sets/${e}`),r=[];for(let i of t){let t=n.find(e=>e.toLowerCase()===i.name.normalize().toLowerCase());try{if(!t)throw Error(`No card names it in the picture column.`);let n=await ie(i,it),r=Uint8Array.from(atob(n),e=>e.charCodeAt(0));await s(`/zones-sets/${e}/pictures?${new URLSearchParams({name:t})}`,r)}catch(e){r.push(`${i.name} was left out. ${e.message}`)}}return r}async function ot(e,t,n){let r=e.filter(e=>U.test(e.name)),[i]=r;if(r.length>1||!(i||t))throw Error(`Choose one CSV or XLSX sheet, and its pictures.`);let a={id:t};if(i){let e=new URLSearchParams({name:i.name,...t&&{replaces:t},...n&&{encoding:n}});a=await s(`/zones-sets?${e}`,i)}let o=e.filter(e=>e!==i),c=a.id&&o.length?await at(a.id,o):a.faults??[];return{files:e,setId:a.id??void 0,faults:c,encoding:a.encoding,encodings:a.encodings??[]}}function G({label:e,setId:t,onUpload:n}){let[r,i]=y(null),[a,o]=y(!1);async function s(e,a){o(!0);let s=await ot(e,t??(a&&r?.setId),a).catch(t=>({files:e,faults:[t.message],encodings:[]}));i(a&&r?{...s,encodings:r.encodings}:s),o(!1),s.setId&&n(s.setId)}let c=r?.files.find(e=>U.test(e.name))?.name??`That`;return Z`<label class="button"><${k} name="upload" />${a?`Uploading…`:e}
      <input class="unseen" type="file" multiple disabled=${a} accept=".csv,.tsv,.txt,.xlsx,image/*"
        onChange=${async function({currentTarget:e}){e.files?.length&&await s([...e.files]),e.value=``}} />
    </label>
    ${r?.faults.length?Z`<div role="alert">${!r.setId&&Z`<b class="bad">${c} cannot be played yet</b>`}
          <${W} findings=${r.faults} /></div>`:null}
    ${r?.encodings.length?Z`<label class="field">Which spelling is right?
          <select value=${r.encoding??``}
            onChange=${({currentTarget:e})=>s(r.files,e.value)}>
            <option value="" disabled>Choose…</option>
            ${r.encodings.map(e=>Z`<option value=${e.encoding}>${e.sample} (${e.label})</option>`)}
          </select>
        </label>`:null}`}var K=t(`zones-set`,null),q=t(`zones-rules`,{});function J(e){let{max_copies:t}=q.use();return v(e&&`/zones-sets/${e}${t?`?max_copies=${t}`:``}`,void 0)}var Y=({set:e})=>Z`
  ${e.deck_faults.length>0&&Z`<div role="alert"><b class="bad">Not every deck can be played</b><${W} findings=${e.deck_faults} /></div>`}
  ${e.unenforced.length>0&&Z`<p class="note">The referee will not enforce text on ${e.unenforced.join(`, `)}. You resolve it by hand.</p>`}
  ${e.missing_pictures.length>0&&Z`<p class="note">Not uploaded yet: ${e.missing_pictures.join(`, `)}.</p>`}
  ${e.notes.length>0&&Z`<details><summary>${b(e.notes.length,`note`)}</summary><${W} findings=${e.notes} /></details>`}`,st={points_to_win:[`Points to win`,1],points_for_two_zones:[`For two zones`,0],points_for_three_zones:[`For three zones`,0],max_copies:[`Copies of a card`,1]},ct=t(`zones-sheet`,null),lt=()=>x(()=>import(`./screen-DK2UiC_V.js`),__vite__mapDeps([0,1,2,3,4,5]),import.meta.url);function ut({set:e,onUpload:t}){let n=K.use(),{data:r=[],reload:a}=v(`/zones-sets`);return Z`<section class="panel stack">
    <p>
      <b>${e?e.name:`Cards of your own?`}</b>
      <small>
        ${e?`${b(e.decks.length,`deck`)}, in the lists above.`:`Upload a CSV or XLSX sheet, with its pictures.`}
      </small>
    </p>
    ${e&&Z`<${Y} set=${e} />`}
    ${r.length>0&&Z`<div class="list">${r.map(({id:e,name:t,card_count:r})=>Z`<a class="row" href="#/new/zones/${e}" aria-current=${e===n}>
          <span class="grow"><b>${t}</b><small>${b(r,`card`)}: preview, balance, print</small></span>
          <${k} name="next" />
        </a>`)}</div>`}
    <${G} label="Upload" onUpload=${function(e){K.set(e),a(),t()}} />
    <${i} path="/zones-cards/template">Template<//>
  </section>`}function dt({names:e,decks:t,deckIndices:n,onNamesChange:r,onDecksChange:i}){return Z`<section>
    <h2 class="rubric">Players</h2>
    <div class="z-pair">
      ${e.map((a,o)=>Z`<div class="z-seat seat${o}">
          <label class="field">Player ${o+1}
            <input value=${a} required maxlength="40" placeholder="Name" autocomplete="off"
              onInput=${({target:t})=>r(e.with(o,t.value))} />
          </label>
          <label class="field"><span class="unseen">Player ${o+1}'s deck</span>
            <select value=${n[o]}
              onChange=${({target:e})=>i(n.with(o,Number(e.value)))}>
              ${t.map(({label:e},t)=>Z`<option value=${t}>${e}</option>`)}
            </select>
          </label>
        </div>`)}
    </div>
  </section>`}var X=({args:[e]})=>e?Z`<${m} key=${e} loadModule=${lt} setId=${e} />`:Z`<${en} />`;function en(){let{data:e}=v(`/zones-cards`),{data:t,reload:n}=J(K.use()),r=t??ct.get(),o=q.use(),[s,c]=y($().names),[T,d]=y({}),[b,h]=y(0),[l,m]=y(!1);if(!e)return Z`<${_} title="Zones" />`;let x={...e.rules,...o},C=[...(r?.decks??[]).map(e=>({deck:e,label:e.name})),...e.decks.map(e=>({deck:e,label:r?`${e.name} (starter)`:e.name}))],w=C.map(({label:e})=>e).join(`
`),p=T.labels===w?T.deckIndices:[0,r?.decks.length===1?0:1];return Z`<${_} title="Zones" subtitle="Hold two of the three">
    <img class="z-cover" src=${E(`cover`)} alt="" />
    <form class="stack" onSubmit=${async function(e){e.preventDefault(),m(!0),f({names:s});let t=s.map((e,t)=>({name:e,deck:C[p[t]].deck}));await ne(async()=>H((await g(`zones`,{players:t,rules:x})).id,b)),m(!1)}}>
      <${dt} names=${s} decks=${C} deckIndices=${p} onNamesChange=${c}
        onDecksChange=${e=>d({labels:w,deckIndices:e})} />
      <${a} label="Whose phone is this?" value=${b} onChange=${e=>h(Number(e))}
        options=${s.map((e,t)=>`I am ${e.trim()||`player ${t+1}`}`)} />
      <button type="submit" class="button primary" disabled=${l}><${k} name="flag" />Start the game</button>
      <${ut} set=${t} onUpload=${n} />
      <section>
        <h2 class="rubric">House rules</h2>
        <div class="list">
          ${Object.entries(st).map(([e,[t,n]])=>Z`<${R} label=${t} value=${x[e]} min=${n}
              onStep=${t=>q.set({...o,[e]:x[e]+t})} />`)}
        </div>
      </section>
      <${i} icon="printer"
        path="/zones-cards/print?paper=${$().paper}">Print the starter decks<//>
    </form>
  <//>`}var tn=8;function nn({player:{supply:e,ready_supply:t}}){if(e>tn)return null;let n=Array.from({length:e},(e,n)=>Z`<i class=${n<t?`full`:``}></i>`);return Z`<span class="z-pips">${n}</span>`}function rn({view:e,seat:t,onClick:n}){let r=e.players[t],i=e.round>0&&e.winner===null&&e.to_act===t;return Z`<button type="button" class="z-banner seat${t} ${i?`acting`:``}" onClick=${n}>
    <span class="z-who">
      <b>${r.name}</b>
      <span class="z-counts">Hand ${r.hand} · Deck ${r.deck}</span>
    </span>
    <span class="z-meter">
      <span>Supply <b>${r.ready_supply}/${r.supply}</b></span>
      <${nn} player=${r} />
    </span>
    <span class="z-score"><span class="unseen">Score </span><b>${r.score}</b>/${e.rules.points_to_win}</span>
  </button>`}function an({view:e,getCard:t,nearSeat:n,selectedNumber:r,zoneActionLabels:i,onPiece:a,onZone:o,onPlayer:s}){let c=({number:t})=>t===e.combat?.attacker?`attacker`:t===e.combat?.defender?`defender`:null,T=e=>Z`<${se} key=${e.number} piece=${e} card=${t(e)} role=${c(e)}
      isSelected=${e.number===r} onClick=${()=>a(e)} />`;function d(t){let n=e.pieces.filter(e=>e.owner===t&&e.zone===null);return Z`<div class="z-staging ${n.length?``:`vacant`}" role="group"
      aria-label="${e.players[t].name}'s staging">
      ${n.length?n.map(T):`Staging`}
    </div>`}let b=t=>Z`<${rn} view=${e} seat=${t} onClick=${()=>s(t)} />`;return Z`<section class="z-board" aria-label="The table">
    ${b(1-n)}${d(1-n)}
    <div class="z-zones ${n?`turned`:``}">${e.zones.map(function(n,s){let c=e.pieces.filter(e=>e.zone===s),d=c.find(e=>t(e).type===`unit`),b=j(n);return Z`<div class="z-zone ${d?`seat${d.owner}`:``}" role="group" aria-label=${b}>
      <span class="z-zone-name">${b}</span>
      <div class="z-ground">
        <img src=${E(n.split(` `).at(-1).toLowerCase())} alt="" />
        ${d&&T(d)}
        ${i[s]&&Z`<button type="button" class="z-aim" aria-label="${i[s]} ${n}"
            onClick=${()=>o(s)}>
            <span>${i[s]}</span>
          </button>`}
      </div>
      ${function(e){let n=e.map(e=>t(e).name);return[...new Set(n)].map(t=>{let i=e.filter((e,r)=>n[r]===t),o=i.find(e=>e.may_choose||e.may_use)??i[0];return Z`<button type="button" class="z-land ${o.may_choose?`wanted`:``}"
        aria-pressed=${o.number===r} onClick=${()=>a(o)}>${i.length>1&&`${i.length} × `}${t}</button>`})}(c.filter(e=>e!==d))}
      <span class="z-held">${d?e.players[d.owner].name:`Open`}</span>
    </div>`})}</div>
    ${d(n)}${b(n)}
  </section>`}var on={points:`on points`,"empty deck":`as the other deck has run out`,resigned:`by resignation`},u=({messages:e})=>Z`<p class="z-told" aria-live="polite">
    ${e.map(e=>e.startsWith(`Resolve `)?Z`<mark>${e}</mark> `:`${e} `)}
  </p>`;function sn({piece:e,card:t,sendEvents:n,onAdjust:r,onCancel:i}){let a=e?e.may_attack.length>0&&`Tap a zone to attack it.`:`Tap a zone to lay it on.`;return Z`<h2>${t.name}</h2>
    <p class="z-told">${t.ability} ${e?.notes.length>0&&Z`<i>${e.notes.join(` `)}</i>`} ${a&&Z`<b>${a}</b>`}</p>
    <div class="buttons z-even">
      <${o} onClick=${i}>Cancel<//>
      ${e&&Z`<${o} icon="pencil" onClick=${r}>Adjust<//>`}
      ${e?.may_use&&Z`<${o} class="primary"
        onClick=${()=>n({kind:`use`,piece:e.number})}>Use<//>`}
    </div>`}var cn=({deaths:e})=>e.length>1?`Both die`:e.length?`${e[0]} dies`:`Nobody dies`,Q={log:[`book`,`The game so far`,function({table:e}){let{data:t}=v(`/zones/${e.id}/log`,e.revision);return t?.length===0?Z`<p class="empty">Nothing has happened yet.</p>`:t?.map(({round:t,seat:n,told:r})=>Z`<section>
      <h3 class="rubric">${t?`Turn ${t} · ${e.view.players[n].name}`:`Setup`}</h3>
      <ul class="z-lines">${r.map(e=>Z`<li>${e}</li>`)}</ul>
    </section>`)}],rules:[`eye`,`How to play`,function({table:e}){let{data:t}=v(`/zones/${e.id}/rules`);return t&&Z`<div class="z-rules" dangerouslySetInnerHTML=${{__html:t.html}}></div>`}],...!n&&{invite:[`qr`,`Invite a phone`,({table:e})=>Z`<${h} tableId=${e.id} />`]}};function ln({table:e,onSwapSeat:t,onClose:n}){let[r,i]=y(null);if(r){let[,t,i]=Q[r];return Z`<${l} title=${t} class="tall" onClose=${n}><${i} table=${e} /><//>`}let a=(e,t,n)=>Z`<button type="button" class="row" onClick=${n}><${k} name=${e} /><b>${t}</b></button>`;return Z`<${l} title="Zones" onClose=${n}>
    <div class="list">
      ${Object.entries(Q).map(([e,[t,n]])=>a(t,n,()=>i(e)))}
      ${a(`swap`,`Sit on the other side`,t)}
    </div>
    <p class="quiet">To change anything by hand, tap a card on the table or a player's name.</p>
  <//>`}var un=960,dn=200,er=t(`zones-way`,`tap`);function tr(e){let t=document.createElement(`canvas`),n=Math.min(1,un/Math.max(e.videoWidth,e.videoHeight));return t.width=e.videoWidth*n,t.height=e.videoHeight*n,t.getContext(`2d`).drawImage(e,0,0,t.width,t.height),new Promise(e=>t.toBlob(e,`image/jpeg`,.85))}function nr({onFrame:e}){let t=w(),[n,r]=y(!!navigator.mediaDevices);return O(()=>{let n=!0;return async function(){let r=await navigator.mediaDevices.getUserMedia({video:{facingMode:`environment`,width:1280}});try{for(n&&(t.current.srcObject=r);n;)t.current.paused&&t.current.play().catch(()=>{}),t.current.videoWidth&&await e(await tr(t.current)).catch(()=>{}),await te(dn)}finally{for(let e of r.getTracks())e.stop()}}().catch(()=>r(!1)),()=>{n=!1}},[]),n&&Z`<video ref=${t} class="z-viewfinder" autoplay muted playsinline aria-hidden="true"></video>`}function rr({table:e,cards:t,renderTile:n}){let[r,i]=y(null),{name:a}=e.view.players[e.view.to_act],o=t=>s(`/zones/${e.id}/photo`,t),c=r?r.cards.length?`Tap it to play it.`:r.strangers.length?`Card ${r.strangers[0]} is not in ${a}'s deck.`:`No card could be read. Come closer, and keep glare off it.`:`Show the card, with its chequered squares in view.`;return Z`<${nr} onFrame=${async function(e){let t=await o(e);i(e=>t.cards.length||t.strangers.length&&!e?.cards.length?t:e)}} />
    <p role="status">${c}</p>
    <div class="z-tiles">${r?.cards.filter(e=>t[e]).map(e=>n(t[e]))}</div>
    <${p} plain onPhoto=${async e=>i(await o(e))} />`}function ir({table:e,cards:t,onPick:n,onClose:r}){let{combat:i,players:o,to_act:s,play_objections:c}=e.view,T=er.use(),d=M(t).filter(e=>e.type===`counter`==!!i),b=e=>Z`<${F} key=${e.id} card=${e} isUnplayable=${c[e.id]} onClick=${()=>n(e)} />`,_={tap:Z`<${k} name="keys" />Tap`,camera:Z`<${k} name="camera" />Camera`};return Z`<${l} title="${o[s].name} has ${o[s].ready_supply} to spend" onClose=${r}>
    <${a} label="How to name the card" options=${_} value=${T} onChange=${er.set} />
    ${T===`camera`?Z`<${rr} table=${e} cards=${t} renderTile=${b} />`:Z`<div class="z-tiles">${d.map(b)}</div>`}
  <//>`}var ar={toss:function({table:{view:e,sendEvents:t}}){let n=e=>t({kind:`toss`,first:e});return Z`<h2>Who starts?</h2>
    <p>Shuffle, lay out the three zones, and toss a coin.</p>
    <div class="buttons z-even">
      ${e.players.map(({name:e},t)=>Z`<${o} onClick=${()=>n(t)}>${e}<//>`)}
    </div>
    <${o} class="primary" onClick=${()=>n(Math.random()<.5?0:1)}>Toss for us<//>`},redraw:function({table:{view:e,sendAction:t}}){let n=(e,n)=>t([{kind:`opening_hand`,seat:e,redraw:n}],{canRebase:t=>t.phase===`redraw`&&!t.players[e].kept_hand});return Z`<h2>${e.players[e.first].name} starts</h2>
    <p>Each draws 7. Once, you may shuffle them back and draw 7 anew.</p>
    ${e.players.map(({name:e,kept_hand:t},r)=>Z`<div class="z-choice" role="group" aria-label="${e}'s hand">
        <b class="grow">${e}</b>
        ${t?Z`<span class="good">Ready to play</span>`:Z`<${o} onClick=${()=>n(r,!0)}>Redraw<//>
              <${o} class="primary" onClick=${()=>n(r,!1)}>Keep<//>`}
      </div>`)}`},main:function({table:{view:e,sendEvents:t},onPlay:n}){let r=e.pieces.some(e=>e.may_attack.length),i=Object.values(e.play_objections).includes(null),a=e.supply_objection?i?`play`:!r&&`end`:`supply`,s=e=>e===a?`primary`:``,c=[e.round===1,e.round===1&&e.active===e.first];return Z`<div class="z-lead">
      <ol class="z-phases" aria-label="Phases">
        ${[`Ready`,`Draw`].map((t,n)=>Z`<li class=${e.turn_began&&!c[n]?`due`:``}>
            ${c[n]?Z`<s>${t}</s>`:t}
          </li>`)}
        <li aria-current="step">Main</li>
      </ol>
      ${r&&Z`<small>Tap a ready unit to attack</small>`}
    </div>
    <${u} messages=${e.told} />
    <div class="buttons z-moves">
      <${o} class=${s(`supply`)} icon="plus" disabled=${!!e.supply_objection}
        onClick=${()=>t({kind:`supply`})}>Supply<//>
      <${o} class=${s(`play`)} onClick=${n}>Play a card<//>
      <${o} class=${s(`end`)} onClick=${()=>t({kind:`end_turn`})}>End turn<//>
    </div>`},combat:function({table:e,onPlay:t}){let{view:n}=e,{abilities:r,counters:i,retaliate:a,hold:s}=n.combat,c=n.players[n.to_act],T=Object.values(n.play_objections).includes(null),d=(t,r,i)=>Z`<${o} class=${i} onClick=${()=>e.sendEvents({kind:`defend`,retaliate:r})}>
      <span>${t}${n.combat.defended&&Z`<small>${cn(r?a:s)}</small>`}</span>
    <//>`;return Z`<ol class="z-steps" aria-label="Combat">
    <li class="done"><b>Abilities</b><${u} messages=${r.length?r:[`None.`]} /></li>
    <li class=${T?``:`done`}>
      <div class="z-choice">
        <div class="grow">
          <b>Counters</b>
          <${u}
            messages=${i.length?i:[`${c.name} has ${c.ready_supply} ready supply.`]} />
        </div>
        ${T&&Z`<${o} icon="shield" onClick=${t}>Counter<//>`}
      </div>
    </li>
    <li class=${a.objection?`done`:``}>
      <b>Retaliation</b>
      <p class="z-told">${a.objection??`${c.name} may exhaust to hit back.`}</p>
    </li>
    <li><b>Damage</b><p class="z-told">${(a.objection?s:a).damage.join(` `)||`None.`}</p></li>
  </ol>
  <div class="buttons z-even">
    ${a.objection?d(n.combat.defended?`Deal damage`:`Take the zone`,!1,`primary`):[d(`Take the blow`,!1),d(`Retaliate`,!0,`primary`)]}
  </div>`},choice:function({table:{view:e,sendEvents:t},cards:n}){let{choice:r}=e,i=e.pieces.filter(e=>e.may_choose);return Z`<h2>${e.players[e.to_act]?.name}, ${r.instruction}</h2>
    <${u} messages=${e.told} />
    <p class="note"><b>${r.card}.</b> ${r.ability}</p>
    ${i.length>0&&Z`<small>Tap one of the cards that are ringed in gold.</small>`}
    ${r.cards.length>0&&Z`<div class="z-tiles">${M(r.cards.map(e=>n[e])).map(e=>Z`<${F} card=${e} onClick=${()=>t({kind:`pick`,card:e.id})} />`)}</div>`}
    ${Object.entries(r.options).map(([e,n])=>Z`<${o} onClick=${()=>t({kind:`decide`,option:Number(e)})}>${n}<//>`)}
    ${r.is_random&&Z`<${o} class="primary" onClick=${()=>t({kind:`choose`,piece:i[Math.floor(Math.random()*i.length)]?.number})}>Choose for us<//>`}
    ${r.is_face_down&&Z`<${o} class="primary" onClick=${()=>t({kind:`pick`})}>Moved it<//>`}
    ${r.may_decline&&Z`<${o} onClick=${()=>t({kind:`decline`})}>None<//>`}`},over:function({table:e}){let{view:t}=e,n=C(e,!0),[r,i]=[t.players[t.winner],t.players[1-t.winner]];return Z`<div class="z-victory" role="status">
      <${k} name="medal" />
      <h2>${r.name} wins</h2>
      <p>${r.score} to ${i.score} after ${b(t.round,`turn`)}, ${on[t.ending]}.</p>
    </div>
    <${o} class="primary" onClick=${()=>nt(e)}>${n?`Join the rematch`:`Rematch`}<//>`}};function S({table:e}){let{view:t,revision:n}=e,r=function(e,t){let[n,r]=y({}),i=[...new Set(t?.flatMap(e=>Object.values(e).map(e=>e.photo)))].filter(Boolean);return O(()=>{let t=[],n=new AbortController;return async function(){for(let a of i){let i=`/zones/${e}/pictures/${a}`,o=await re(i,{signal:n.signal}).catch(()=>null);if(!o)continue;let s=URL.createObjectURL(o);t.push(s),r(e=>({...e,[a]:s}))}}(),()=>{n.abort();for(let e of t)URL.revokeObjectURL(e)}},[e,i.join()]),t?.map(e=>Object.fromEntries(Object.entries(e).map(([e,t])=>[e,{...t,photoUrl:n[t.photo]}])))}(e.id,v(`/zones/${e.id}/cards`).data),i=tt(e.id),a=i??0;ee(t.phase!==`over`);let[o,s]=y({}),[c,d]=y({});if(!r)return null;let b=e=>s({...e,revision:n}),f=o.revision===n?o:{},h=()=>d({}),g=e=>t.pieces.find(t=>t.number===e),k=e=>e.token?{...e.token,type:`unit`,cost:0,picture:`unit`}:r[e.home][e.card],l=g(f.piece),m=g(c.piece),x=t.round>0&&t.phase!==`over`;c.piece&&!m&&h();let $=t.zones.map((e,n)=>f.territory?`Lay on`:l?.may_attack.includes(n)?t.pieces.some(e=>e.zone===n&&k(e).type===`unit`)?`Attack`:`Take`:null),C=t=>e.sendEvents(l?{kind:`attack`,piece:l.number,zone:t}:{kind:`play`,card:f.territory.id,zone:t}),[w,p]=function(e){if(e.phase===`over`||!e.round)return[`Zones`,e.players.map(({name:e})=>e).join(` v `)];let{name:t}=e.players[e.active];return e.combat?[`Combat`,`${t} attacks ${e.zones[e.combat.zone]}`]:[`${t}'s turn`,`Turn ${e.round} · first to ${e.rules.points_to_win}`]}(t),D=Z`<${A} icon="undo" label="Undo" disabled=${!e.canUndo} onClick=${e.undo} />
    <${A} icon="redo" label="Redo" disabled=${!e.canRedo} onClick=${e.redo} />
    <${A} icon="more" label="Menu" onClick=${()=>d({menu:!0})} />`;return Z`<${_} title=${w} subtitle=${p} actions=${D} class="z-table">
    <${an} view=${t} getCard=${k} nearSeat=${a} selectedNumber=${l?.number}
      zoneActionLabels=${$} onPiece=${function(n){n.may_choose?e.sendEvents({kind:`choose`,piece:n.number}):t.phase===`main`?b(n===l?{}:{piece:n.number}):x&&d({piece:n.number})}}
      onZone=${C} onPlayer=${e=>x&&d({seat:e})} />
    <section class="z-dock" aria-label="What to do" data-phase=${t.phase} data-revision=${n}>
      ${i===void 0&&Z`<${rt} players=${t.players} tableId=${e.id} />`}
      ${l||f.territory?Z`<${sn} piece=${l} card=${l?k(l):f.territory}
            sendEvents=${e.sendEvents}
            onAdjust=${()=>d({piece:l.number})} onCancel=${()=>b({})} />`:Z`<${ar[t.phase]} table=${e} cards=${r[t.to_act]}
            onPlay=${()=>b({isPicking:!0})} />`}
    </section>
    ${f.isPicking&&Z`<${ir} table=${e} cards=${r[t.to_act]} onPick=${function(n){if(t.play_objections[n.id])return T(t.play_objections[n.id]);b(n.type===`territory`?{territory:n}:{}),n.type!==`territory`&&e.sendEvents({kind:`play`,card:n.id})}}
      onClose=${()=>b({})} />`}
    ${x&&m&&Z`<${ue} table=${e} piece=${m}
      card=${k(m)} onClose=${h} />`}
    ${x&&`seat`in c&&Z`<${et} table=${e} seat=${c.seat}
      cards=${r[c.seat]} onClose=${h} />`}
    ${c.menu&&Z`<${ln} table=${e} onSwapSeat=${function(){H(e.id,1-a),h()}} onClose=${h} />`}
  <//>`}var r=e({Setup:()=>X,Table:()=>S});export{X as Setup,S as Table,J as a,K as i,Y as n,W as o,q as r,G as s,r as t};