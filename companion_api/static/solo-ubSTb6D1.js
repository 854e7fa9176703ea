import{n as h}from"./table_rules-LZBbJb9w.js";import{$,D,M,Q as i,X as a,Z,a as s,b,c,et as p,i as d,k,l,lt as m,nt as e,ot as g,tt as _,u,ut as y,v,w as ee}from"./index-bYnFO5xA.js";import{a as x,c as S,i as C,l as w,n as T,o,r as Y,s as O}from"./campaigns-CP5kJyg6.js";import{l as f}from"./rules-DtWY1aiT.js";import{a as te,i as ne,o as re,r as A,t as j}from"./setup-DQ9sskyv.js";var K=(e,t=`calm`)=>`art/portraits/${e}/${t}.svg`,N=({commanderKey:e,expression:t,alt:n=``})=>Z`<img class="portrait" src=${K(e,t)} alt=${n} />`,P=({commanderKey:e})=>Z`<img class="crest" src="art/crests/${e}.svg" alt="" />`,F=e=>e.split(`*`).map((e,t)=>t%2?Z`<em>${e}</em>`:e),I=e=>e?`?profile=${e}`:``,ie={documented:`check`,attributed_interpretation:`person`,prophetic_metaphor:`eye`};function ae({record:e,onOpenDossier:t}){return Z`<article class="dossier-record">
    <small>${e.kind}</small>
    <h3>${e.title}</h3>
    <p>${F(e.text)}</p>
    <footer>
      <span class="evidence ${e.badge}"><${k} name=${ie[e.badge]} />${e.badge_name}</span>
      ${e.see&&Z`<button type="button" class="link"
        onClick=${()=>t(e.see)}>See ${e.see_name}</button>`}
      ${e.reading_url&&Z`<a class="link" href=${e.reading_url} target="_blank" rel="noreferrer">${e.reading_title}</a>`}
    </footer>
  </article>`}function L({commander:e,profile:t,onClose:n}){let[r,i]=m(e),{data:a}=v(`/story/dossiers/${r}${I(t)}`),s=a?.commander;return Z`<${l} key=${r} class="tall" title="Dossier" onClose=${n}>
    ${a&&Z`<header class="dossier-head">
          <${N} commanderKey=${r} />
          <div class="grow">
            <h3>${s.name}</h3>
            <b>${s.title}</b>
            <small>${s.fought?`You have won ${s.beaten} of ${b(s.fought,`War`)}`:s.origin}</small>
          </div>
        </header>
        <div class="motto"><${P} commanderKey=${r} /><p><em>“${s.motto}”</em>
          <small>${s.habit}</small></p></div>
        ${a.records.map(e=>Z`<${ae} record=${e} onOpenDossier=${i} />`)}
        ${a.sealed.length>0&&Z`<ul class="list" aria-label="Sealed records">
            ${a.sealed.map(({kind:e,hint:t})=>Z`<li class="row"><${k} name="lock" /><span class="grow"><b>${e}</b>
                <small>${t}</small></span></li>`)}
          </ul>`}`}
  <//>`}var oe={virtual:`On this screen`,real:`My own cards`},se={virtual:`The companion shuffles and deals. There is no undo.`,real:`You turn both armies, and the commander tells you what he does.`},R=3,z=`anselme`,B={1:`Novice`,2:`Brother`,3:`Prior`,4:`Abbot`},V={1:`He counts the Boneyard, and forgets the order of the decks.`,2:`He remembers where the Aces and Kings went under each deck.`,3:`He remembers where every Ten or higher went under each deck.`,4:`He remembers every card, and plays the endgame exactly.`};function H({reserve_count:e}){return{limited_reserves:`You have ${e===h.reserve_count?`five Challenges`:b(e,`Challenge`)} in all; the commanders have no limit`}}function U({name:e,profiles:t,onChange:n}){let r=t.filter(t=>t.name!==e).slice(0,6);return Z`<section>
    <label class="field seat red">Your name
      <input value=${e} required maxlength="40" placeholder="Name" autocomplete="off"
        onInput=${e=>n(e.target.value)} />
    </label>
    <div class="name-tags">
      ${r.map(e=>Z`<button type="button"
        onClick=${()=>n(e.name)}>${e.name}</button>`)}
    </div>
  </section>`}function W({story:e,selection:t,onChoose:n}){let r=({number:e,numeral:r,title:i,open:a,finished:s,commanders:b=[]},c)=>Z`<button type="button" class="row" aria-pressed=${t===e} disabled=${!a}
      onClick=${()=>n(e)}>
      <span class="seal">${a?r:Z`<${k} name="lock" />`}</span>
      <span class="grow"><b>${i}</b><small>${s&&`Finished · `}${c}</small></span>
      <span class="faces">${b.map(e=>Z`<${N} commanderKey=${e} />`)}</span>
    </button>`,i={number:null,numeral:Z`<${k} name="sliders" />`,title:`Custom Campaign`,open:e.custom_open};return Z`<section>
    <h2 class="rubric">The Mont-Rouge affair</h2>
    <div class="list">
      ${e.chapters.map(e=>r(e,e.open?A(e.modifiers):`Finish the chapter before`))}
      ${r(i,e.custom_open?`Any orders, and a sixth commander`:`Finish the story`)}
    </div>
  </section>`}function G({commanders:e,selection:t,onChange:n}){return Z`<section>
    <h2 class="rubric">Pick three, in order</h2>
    <div class="gallery">
      ${e.map(({key:e,short_name:r})=>Z`<button type="button" aria-pressed=${t.includes(e)}
          onClick=${()=>(e=>n(Y(t,e).slice(-3)))(e)}>
          <${N} commanderKey=${e} expression=${t.includes(e)?`pleased`:`calm`} />${r}
          <small>${t.includes(e)?`War ${t.indexOf(e)+1}`:`·`}</small>
        </button>`)}
    </div>
  </section>`}var ce=({level:e,onChange:t})=>Z`<section class="card-kind">
    <h2 class="rubric">Anselme's memory</h2>
    <${D} label="Anselme's memory" options=${B} value=${e}
      onChange=${e=>t(Number(e))} />
    <small>${V[e]}</small>
  </section>`;function le({story:e,profile:t}){let[n,r]=m(null);return Z`<section class="stack">
    <div>
      <h2 class="rubric">Dossiers</h2>
      <div class="gallery">
        ${e.commanders.map(({key:e,short_name:t,records:n,records_open:i})=>Z`<button type="button" onClick=${()=>r(e)}>
            <${N} commanderKey=${e} />${t}<small>${i} of ${n}</small>
          </button>`)}
      </div>
    </div>
    ${e.wars_finished>0&&Z`<a class="button" href="#/story/${t}"><${k} name="book" />Read the story so far</a>`}
    ${n&&Z`<${L} commander=${n} profile=${t} onClose=${()=>r(null)} />`}
  </section>`}function t(){let[e,t]=m(null),[n,r]=m($().soloCards??`virtual`),[i,a]=m(),[s,b]=m({}),[l,_]=m([]),[u,y]=m(2),[x,S]=m(h),[C,w]=m(null),[T,o]=m(!1),{data:Y}=v(`/profiles`),O=e??function(e){let{soloProfile:t,soloName:n,names:r}=$();return(e.find(({id:e})=>e===t)??ne(e,n??r[0]))?.name??``}(Y??[]),{story:f,isLoading:A}=function(e,t){let n=e.trim()&&`?${new URLSearchParams({name:e})}`,{data:r,error:i}=v(t&&`/story${n}`),a=g();return a.current=r??a.current,{story:a.current,isLoading:!r&&!i}}(O,Y),K=f?.chapters.find(({finished:e})=>!e)?.number??null,N=i===void 0?K:i,P=f&&N===null,F=e=>p({soloProfile:e,soloName:O});return Z`<${c} title="Solo" subtitle="Three Wars against the commanders">
    <form class="stack" onSubmit=${async function(e){e.preventDefault(),o(!0),p({soloCards:n});let t=[{name:O},{name:`Commanders`}];await ee(async()=>{let{view:e}=await d(`solo`,{players:t,cards:n,chapter:N,...P&&{modifiers:s,commanders:l,level:u,rules:x},...n===`real`&&{indices:C}});F(e.players[0].profile)}),o(!1)}}>
      <${U} name=${O} profiles=${Y??[]} onChange=${function(e){t(e),a(void 0)}} />
      ${f?.unfinished&&Z`<a class="button primary" href="#/t/${f.unfinished.id}" onClick=${()=>F(f.profile)}>
          <${k} name="play" />Continue ${f.unfinished.status}
        </a>`}
      <section class="card-kind">
        <h2 class="rubric">Cards</h2>
        <${D} label="Cards" options=${oe} value=${n} onChange=${r} />
        <small>${se[n]}</small>
      </section>
      ${f&&Z`<${W} story=${f} selection=${N} onChoose=${a} />`}
      ${P&&Z`<${G} commanders=${f.commanders} selection=${l}
        onChange=${_} />`}
      ${P&&l.includes(z)&&Z`<${ce} level=${u} onChange=${y} />`}
      ${P&&Z`<${j} modifiers=${s} hints=${H(x)}
        onChange=${b} />`}
      ${P&&Z`<${te} rules=${x} onChange=${S} />`}
      ${n===`real`&&Z`<details class="panel fold">
          <summary>A deck with other letters?</summary>
          <${re} indices=${C} onChange=${w} />
        </details>`}
      <button type="submit" class="button afloat ${f?.unfinished?``:`primary`}"
        disabled=${T||A||!f||P&&l.length<R}>
        <${k} name="flag" />${f?.unfinished?`Start another`:`Take command`}
      </button>
    </form>
    ${f&&Z`<${le} story=${f} profile=${f.profile} />`}
  <//>`}function q({page:{kind:e,rubric:t,title:n,paragraphs:r,commander:i}}){return Z`<article class="dispatch ${e}">
    <header>
      ${i?Z`<${N} commanderKey=${i} expression=${e===`testimony`?`worried`:`calm`} />`:Z`<img class="emblem" src="art/emblem.svg" alt="" />`}
      <div class="grow"><small>${t}</small><h3>${n}</h3></div>
    </header>
    ${r.map(e=>Z`<p>${F(e)}</p>`)}
    ${(e===`chapter`||e===`ending`)&&Z`<p class="signed">Odile Perrin, Clerk of the Commune</p>`}
  </article>`}function J({title:e,pages:t,doneLabel:n,onDone:r,onClose:i}){let[a,s]=m(0),b=a>=t.length-1;return Z`<${l} key=${a} class="dispatches" title=${e} onClose=${i}>
    <${q} page=${t[Math.min(a,t.length-1)]} />
    <div class="buttons">
      ${a>0&&Z`<button type="button" class="button"
        onClick=${()=>s(a-1)}>Back</button>`}
      <button type="button" class="button primary" onClick=${b?r:()=>s(a+1)}>
        ${b?n:`Read on`}<${k} name="next" />
      </button>
    </div>
  <//>`}function n({args:[e]}){let{data:t}=v(`/story/pages${I(e)}`);return Z`<${c} title="The Clerk's file" subtitle="The story so far" back="#/new/solo">
    <h2 class="unseen">Pages</h2>
    ${t?.map(e=>Z`<${q} page=${e} />`)}
    ${t?.length===0&&Z`<p class="empty">The file is empty until your first War is over.</p>`}
  <//>`}var ue=1100,de={1:[`Face-down`],2:[`Left`,`Right`],3:[`Left`,`Middle`,`Right`]},et=[`First`,`Second`,`Third`,`Fourth`,`Fifth`,`Sixth`],X={draw:`You are Red. Both top cards are turned, and the higher rank wins. Only a Two beats an Ace.`,decide:`Concede to lose one card. Or challenge with your next: if it beats his, both of yours live. If not, both die.`,wait:`He may challenge too. His next card meets yours alone: ranks never add up.`,pick:`Equal ranks start a Battle. Each picks one of the other's three cards, and the loser's whole stake dies.`,boneyard:`The dead stay in the Boneyard. Look there to see what is still alive, or tap his crest for his Dossier.`,ending:`An army loses when it has no cards, or cannot lay three for a Battle. Keep three in hand.`};function tt({war:e,commander:t}){return e.phase===`challenge`?t.challenging?`wait`:`decide`:e.phase===`battle`?`pick`:`draw`}function nt({war:e},t){return t!==`draw`||e.turn<4?t:!e.sealed&&Math.min(e.decks.red,e.decks.black)>12?`boneyard`:`ending`}function rt({cards:e,war:t}){let n=!!t.outcome&&t.outcome.ending!==`abandoned`,r=g(n);y(()=>{n&&!r.current&&e===`virtual`&&$().tutorial&&S(...Object.keys(X)),r.current=n},[n])}function it({table:e}){let{view:t,revision:n}=e,{autoplay:r}=_(),a=f(t),s=tt(t),c=nt(t,s),p=w(c),d=(t,n)=>e.isBusy||e.sendEvents({type:t,...n}),{reserves:l}=t.players[0],m=t.rules.layer_size;y(()=>{if(s!==`wait`||!r||p||e.isBusy)return;let t=setTimeout(()=>document.hidden||d(`reinforce`),ue*i());return()=>clearTimeout(t)},[n,r,p,e.isBusy]);let h={draw:Z`<button key="draw" type="button" class="button primary draw" onClick=${()=>d(`draw`)}>
      <span class="pile">${[0,1,2].slice(0,t.war.decks.red).map(()=>Z`<${M} back=${a.red} />`)}</span>Clash
    </button>`,decide:Z`<button key="yield" type="button" class="button" onClick=${()=>d(`yield`)}>
        Concede<small>Lose one card</small>
      </button>
      <button key="challenge" type="button" class="button primary" onClick=${()=>d(`reinforce`)}>
        Challenge<small>${l===null?`Save it, or lose two`:`${b(l,`reserve`)} left`}</small>
      </button>`,wait:Z`<button key="wait" type="button" class="button primary" onClick=${function(){p&&S(c),d(`reinforce`)}}>
      <${k} name="play" />Continue
    </button>`,pick:(de[m]??et.slice(0,m)).map((e,t)=>Z`<button key=${e} type="button" class="pick" aria-label="${e} card"
        onClick=${()=>d(`pick`,{place:t})}>
        <${M} back=${a.black} />
      </button>`)};return Z`<${O} war=${{phase:c}} lessons=${X} />
    <div class="dealt" data-step=${s} style="--layer-size: ${m}">${h[s]}</div>`}var at=[`calm`,`pleased`,`worried`,`angry`,`defeated`],E=4,Q=e(`briefing-read`,null);function ot({commander:e,isLarge:t}){let{key:n,name:r,title:i,expression:a,line:s}=e;return y(()=>{for(let e of at)new Image().src=K(n,e)},[n]),Z`<div class="parley ${t?`roomy`:``}">
    <p class=${s?`speech`:`silence`}
      aria-live="polite">${s?F(s):Z`<b>${r}</b>${i}`}</p>
    <${N} commanderKey=${n} expression=${a} alt="${r}, ${a}" />
  </div>`}function st({table:e}){let{pages:t,cards:n,finished:r}=e.view,[i,b]=m(!1),{isGuest:c}=a(),[p,d]=function(e,t){let{finished:n,chapter:r,war:i}=e.view,a=i.outcome.ending===`abandoned`?`Fight it again`:`Next War`;return n?r&&r!==E?[`Next chapter`,()=>s(e)]:t?[]:[`Choose a Campaign`,()=>u(`/new/solo`)]:[a,()=>e.sendEvents({type:`next_war`})]}(e,c),k=()=>b(!1),l=(t.length>0||d)&&Z`<button type="button" class="button primary grow onward"
      onClick=${t.length?()=>b(!0):d}>
      ${t.length?`Ask your question`:p}
    </button>`;return Z`<${x} table=${e}>${r&&Z`<${C} table=${e} />`}<//>
    ${n===`real`?Z`<${o} table=${e}>${l}<//>`:Z`<div class="moves">${l}</div>`}
    ${i&&Z`<${J} title="After the War" pages=${t} doneLabel=${p??`Done`}
      onDone=${d??k} onClose=${k} />`}`}function ct({id:e,view:{war:t,commander:n}}){let{data:r=[]}=v(`/solo/${e}/remarks`,`${t.place} ${t.sealed||n.line}`);return(e,t)=>{let n=({turn:e})=>t.kind===`result`?e===null:t.turn&&(e===t.turn||e===0&&t.turn===1);return r.filter(t=>t.place===e&&n(t)).reverse().map(({commander:e,expression:t,line:n})=>Z`<p class="remark"><${N} commanderKey=${e}
        expression=${t} /><em>“${F(n)}”</em></p>`)}}function r({table:e,args:t=[],CameraPanel:n}){let{war:r,commander:i,cards:a,pages:s,players:b}=e.view,[c,p]=m(0),[d,k]=m(!1),l=ct(e);rt(e.view);let h=a===`virtual`,g=t[0]===`screen`,_=`${e.id}/${r.place}`,u=Q.use()===_;return Z`<${T} table=${e} args=${t} CameraPanel=${n} isSolo
      renderEmblem=${function(e){return e.side===`red`?null:g?Z`<${N} commanderKey=${i.key} expression=${i.expression} />`:Z`<button type="button" class="arms" aria-label="Dossier of ${i.name}"
      onClick=${()=>k(!0)}>
      <${P} commanderKey=${i.key} />
    </button>`}} renderRemarks=${l}
      banner=${Z`<${ot} commander=${i} isLarge=${h&&!r.outcome} />`}
      controls=${h?Z`<${it} table=${e} />`:void 0}
      postWarControls=${r.outcome&&Z`<${st} table=${e} />`} />
    ${!r.started&&!g&&!u&&c!==r.place&&Z`<${J} key=${r.place} title="Briefing" pages=${s} doneLabel="Issue the orders"
        onDone=${()=>Q.set(_)} onClose=${()=>p(r.place)} />`}
    ${d&&Z`<${L} commander=${i.key} profile=${b[0].profile}
      onClose=${()=>k(!1)} />`}`}export{t as Setup,r as Table,n as default};