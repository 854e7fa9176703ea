import{A as e,E as t,I as n,L as r,M,N,Q as o,Z as s,b,j,k,l,lt as f,tt as p,ut as m,v}from"./index-bYnFO5xA.js";import{i}from"./table_rules-LZBbJb9w.js";var _=[`red`,`black`],h=e=>e===`red`?`black`:`red`,y={red:`Red`,black:`Black`},c=5,x=(e,t)=>e.players.find(e=>e.side===t);function S(e){let{data:t=[]}=v(`/profiles`),n=n=>t.find(({id:t})=>t===x(e,n).profile)?.back;return{red:n(`red`),black:n(`black`)}}function C({remainingCount:e}){let t=i().rules.reserve_count,n=(t,n)=>s`<i class=${n<e?``:`spent`}></i>`;return s`<span class="reserves" role="img" aria-label="${b(e,`reserve`)} left">
    ${t>c?s`${n(null,0)}<b>${e}</b>`:Array.from({length:t},n)}
  </span>`}function w({side:e,name:t,deck:n,stake:r,reserves:M=null,emblem:N}){return s`<div class="army ${e}" role="group" aria-label="${y[e]} army">
    ${N}
    <div class="grow">
      <b class="name">${t}</b>
      <div class="strength">
        <b key=${n} class="deck">${n}<span class="unseen"> in the deck</span></b>
        <span>
          ${M!==null&&s`<${C} remainingCount=${M} />`}
          <span class="stake">${r?`${r} at stake`:y[e]}</span>
        </span>
      </div>
    </div>
  </div>`}function T({view:e,backs:t,renderEmblem:n}){let{decks:r,stakes:N}=e.war;return s`<section class="armies" aria-label="Armies">
    ${_.map(o=>{let b=x(e,o);return s`<${w} side=${o} name=${b.name} deck=${r[o]} stake=${N[o]}
        reserves=${b.reserves} emblem=${n?.(b)||s`<${M} back=${t[o]} />`} />`})}
  </section>`}var E=3,D=4,O=({rank:e})=>s`<g transform="translate(${-17*e} 0)"><g class="pikeman" style="--rank:${e}">
    <path class="legs" d="M-2 -6L-4 -1M2 -6L4 -1" />
    <path class="coat" d="M-5 -5Q-6 -17 0 -17T5 -5z" />
    <circle class="face" cy="-19" r="4.2" />
    <path class="coat" d="M-4 -21L-5 -29H5L4 -22L7 -21z" />
    <circle class="plume" cx="2" cy="-30.5" r="1.8" />
    <path class="fork" d="M-6 -8L15 -16M20 -20.5L15 -18.5Q13 -15 17 -14L22 -16" />
  </g></g>`;function u({field:e}){return s`<svg class="skirmish" viewBox="-130 -42 260 45" aria-hidden="true">
    ${_.map(t=>s`<g class="${t} ${(t=>e?.compared?e.winner?e.winner===t?`victorious`:`routed`:`locked`:`ready`)(t)}"
        transform="scale(${t===`red`?1:-1} 1) translate(-48 0)">
        ${[2,1,0].map(e=>s`<${O} rank=${e} />`)}
      </g>`)}
  </svg>`}function A({side:e,field:t,back:r}){let{rules:o}=i(),b=t?.cards.filter(t=>n(t)===e)??[],k=t?.winner&&t.winner!==e,l=k?t.hidden:[],f=t?.due.includes(e)?null:b.at(-1),p=[...b.filter(e=>e!==f),...l],m=p.length>D?p.slice(-3):p,v=t?o.layer_size*t.layers-t.champions[e]-l.length:0,_=t?.winner?k?t.settled?`fallen`:`beaten`:`won`:``;return s`<div class="stakes ${e} ${_}">
    <div class="rear">
      ${p.length>m.length&&s`<b>+${p.length-m.length}</b>`}
      ${m.map(e=>s`<${N} card=${e} />`)}
      ${v>0&&s`<span class="face-down" role="img" aria-label="${v} face down">
          ${Array.from({length:Math.min(v,E)},()=>s`<${M} back=${r} />`)}
          ${v>E&&s`<b>${v}</b>`}
        </span>`}
    </div>
    ${f?s`<${j} key=${f} card=${f} class="facing" />`:s`<span class="card place"></span>`}
  </div>`}function d({field:e,backs:t={}}){let n=e?.compared?`${e.turn} ${e.cards}`:``;return s`<div class="field-of-battle">
    <div class="cards">
      ${_.map(n=>s`<${A} side=${n} field=${e} back=${t[n]} />`)}
    </div>
    <${u} key=${n} field=${e} />
    <p class="headline" aria-live="polite">${r(e?.headline??``)}</p>
  </div>`}var g=900,a=45;function P({drill:{title:n,frames:r},onNext:b,onClose:j}){let[v,i]=f(0),{autoplay:h}=p(),{caption:c,field:x,decks:S,result:C,boneyard:T}=r[v],E=v===r.length-1;return m(()=>{let e=r[v+1]?.caption!==c;if(E||e&&!h)return;let t=setTimeout(()=>i(v+1),(g+e*a*c.length)*o());return()=>clearTimeout(t)},[v]),s`<${l} title=${n} onClose=${j}>
    <div class="drill">
      <div class="armies">
        ${_.map(e=>s`<${w} side=${e} name="${y[e]} army" deck=${S[e]}
            emblem=${s`<${M} />`} />`)}
      </div>
      <div class="felt"><${d} field=${x} /></div>
      ${T&&s`<div class="drill-boneyard" role="group" aria-label="Boneyard">
        <${k} name="bones" /><b>Boneyard</b>${T.cards.map(e=>s`<${N} card=${e} />`)}
      </div>`}
      <progress aria-label="Progress" max=${r.length} value=${v+1}></progress>
    </div>
    <p class="caption" aria-live="polite">${c} ${C&&s`<b>${C}</b>`}</p>
    <div class="moves">
      <${e} class="button" icon="undo" label="Replay" onClick=${()=>i(0)} />
      ${!E&&s`<${t} onClick=${b}>Skip<//>`}
      <${t} class="primary grow" onClick=${E?b:()=>i(v+1)}>
        ${E?`Done`:`Continue`}
      <//>
    </div>
  <//>`}function F(){let{data:e=[]}=v(`/manual/drills`),{data:t=[]}=v(`/manual/rules`),[n,r]=f(null);return s`<section>
      <h2 class="rubric">Rules of Engagement</h2>
      <ol class="list">
        ${e.map(({title:e,summary:t},n)=>s`<li>
            <button type="button" class="row" onClick=${()=>r(n)}>
              <span class="seal">${n+1}</span>
              <span class="grow"><b>${e}</b><small>${t}</small></span><${k} name="play" />
            </button>
          </li>`)}
      </ol>
    </section>
    <section>
      <h2 class="rubric">The rule book</h2>
      <div class="list">
        ${t.map(e=>s`<details class="fold prose">
            <summary>${e.title}</summary>
            <div dangerouslySetInnerHTML=${{__html:e.html}}></div>
          </details>`)}
      </div>
    </section>
    ${e[n]&&s`<${P} key=${n} drill=${e[n]}
      onNext=${()=>r(n+1)} onClose=${()=>r(null)} />`}`}export{_ as a,x as c,C as i,S as l,d as n,y as o,T as r,h as s,F as t};