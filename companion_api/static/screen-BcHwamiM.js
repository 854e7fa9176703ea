import{D as e,N as t,S as n,Z as r,c as u,k as a,l,lt as s,u as c,ut as o}from"./index-bYnFO5xA.js";import{i,r as d,t as f}from"./review-BVT5ulkj.js";import{n as p,r as m,t as h}from"./decision-Clx-h0jl.js";import{t as g}from"./requests-NGIiHbVB.js";var[_,v,y,b]=[330,150,16,6],x=5;function S({review:e,names:t,selectedTurn:n,onSelect:u}){let{red_chances:a,decisions:l,turning_point:s}=e,c=e=>e/(a.length-1)*_,o=e=>(1-(a[e]??0))*v,i=a.map((e,t)=>`${c(t)},${o(t)}`).join(` `),p=[...a.keys()].filter(e=>e&&e%x===0);return r`<figure class="chance-graph">
    <figcaption class="rubric">${f(e.campaign_chances)}</figcaption>
    <svg viewBox="${-b} ${-b} ${_+2*b} ${v+y+b}" role="img"
      aria-label="The chance of ${t.red}, turn by turn: ${a.map(d).join(`, `)}"
      onClick=${function({clientX:e,currentTarget:t}){let{left:n,width:r}=t.getBoundingClientRect(),a=(e-n)/r*(_+2*b)-b,[s]=l.toSorted((e,t)=>Math.abs(c(e.turn)-a)-Math.abs(c(t.turn)-a));s&&u(s.turn)}}>
      <rect class="black-area" width=${_} height=${v} />
      <polygon class="red-area" points="0,${v} ${i} ${_},${v}" />
      <path class="even" d="M0 ${v/2}H${_}" />
      <polyline points=${i} />
      ${s&&r`<path class="turning-point"
          d="M${c(s.turn-1)} ${o(s.turn-1)}L${c(s.turn)} ${o(s.turn)}" />`}
      ${n&&r`<path class="cursor" d="M${c(n)} 0V${v}" />`}
      ${l.map(({turn:e,cost:t,rating:n})=>t>0&&r`<circle class="rating ${n}" cx=${c(e)} cy=${o(e)} r="4.5" />`)}
      <text class="name" x="6" y="16">${t.black}</text>
      <text class="name" x="6" y=${v-7}>${t.red}</text>
      ${p.map(e=>r`<text class="tick" x=${c(e)} y=${v+13}>${e}</text>`)}
    </svg>
  </figure>`}var C=[`red`,`black`],w={best:`Best`,close:`Good`,inaccuracy:`Inaccuracy`,mistake:`Mistake`,blunder:`Blunder`},T=({side:e,challenged:t},n)=>`${n[e]} ${t?`challenged`:`conceded`}`,E=({decision:{rating:e,cost:t}})=>r`<span class="rating ${e}">${w[e]}${t>0&&` ${n(-i(t))}`}</span>`;function D({review:{turning_point:e},names:t}){if(!e)return null;let[n,u]=e.red_change>0?[t.red,t.black]:[t.black,t.red];return r`<p class="turning-point-note"><b>The turning point was turn ${e.turn}.</b> ${n} gained${` `}
    ${Math.abs(i(e.red_change))} points, ${e.by_error?`from an error by ${u}`:`by luck`}.</p>`}function O({review:e,names:t}){return r`<section>
    <div class="scrolling" role="group" aria-label="Summary" tabindex="0"><table class="review-summary">
      <thead><tr><td></td><th scope="col">Accuracy</th><th scope="col">Skill</th><th scope="col">Luck</th></tr></thead>
      <tbody>
        ${C.map(u=>{let{accuracy:a,skill:l,luck:s}=e[u];return r`<tr>
            <th scope="row" class=${u}>${t[u]}</th>
            <td>${a===null?`·`:d(a)}</td>
            <td>${n(i(l))}</td><td>${n(i(s))}</td>
          </tr>`})}
      </tbody>
    </table></div>
    <small>Accuracy is how much of what your choices put at stake you kept. Skill is the points that the other side's
      errors gave you, less those that yours cost. Luck is the rest.</small>
  </section>`}function k({review:n,names:u,onSelect:l}){let c=n.decisions.filter(({cost:e})=>e>0),[o,i]=s(c.length?`errors`:`all`),d={errors:`Errors (${c.length})`,all:`All decisions (${n.decisions.length})`};return r`<section class="stack">
    ${c.length>0&&r`<${e} label="Decisions" options=${d} value=${o} onChange=${i} />`}
    <ol class="list decisions">
      ${(o===`all`?n.decisions:c).map(e=>r`<li key=${e.turn}>
          <button type="button" class="row" onClick=${()=>l(e.turn)}>
            <span class="grow">
              <span class="decision-head">
                <b>Turn ${e.turn}</b><${t} card=${e.own} /><${t} card=${e.enemy} />
                <${E} decision=${e} />
              </span>
              <small><b>${T(e,u)}.</b> ${e.reason}</small>
            </span>
            <${a} name="next" />
          </button>
        </li>`)}
    </ol>
  </section>`}function A({review:e,names:n,turn:u,onSelect:a}){let s=e.decisions.findIndex(e=>e.turn===u),c=e.decisions[s];if(!c)return null;let o=(e,t)=>r`<button type="button" class="button" disabled=${!t} onClick=${()=>t&&a(t.turn)}>
      ${e}
    </button>`;return r`<${l} class="tall" title="Turn ${u}" onClose=${()=>a(null)}>
    <p class="decision-head">
      <${t} card=${c.own} /> lost to <${t} card=${c.enemy} /><${E} decision=${c} />
    </p>
    <h3>${T(c,n)}</h3>
    <${m} decision=${c} />
    <h3 class="rubric">${f(e.campaign_chances)}</h3>
    <${h} decision=${c} />
    <${p} label=${n[c.side]} deck=${c.own_deck} />
    <${p} label=${n[c.side===`red`?`black`:`red`]} deck=${c.enemy_deck} />
    <div class="buttons decision-steps">
      ${o(`Previous`,e.decisions[s-1])}${o(`Next`,e.decisions[s+1])}
    </div>
  <//>`}function j(e){let{decisions:t,first_counted_turn:n}=e.review,[u,a]=s(null);return t.length?r`<${S} ...${e} selectedTurn=${u} onSelect=${a} />
    <${D} ...${e} />
    <${O} ...${e} />
    ${n&&r`<p class="note">From turn ${n} on, the record does not give the order of the decks, so the
        review only counts cards. Survivors go under the deck so that the last one played comes up first.</p>`}
    <${k} ...${e} onSelect=${a} />
    ${u&&r`<${A} ...${e} turn=${u} onSelect=${a} />`}`:r`<p class="empty">No Challenge or Concede was entered for this War, so there is nothing to rate.</p>`}function M({tableId:t,warNumber:n}){let[a,l]=s(),[i,d]=s();o(()=>{let e=new AbortController;return g(t,n,e.signal,l).catch(d),()=>e.abort()},[]);let f=a&&{red:a.red_name,black:a.black_name},p=Array.from({length:a?.war_count??0},(e,t)=>t+1);return r`<${u} title="Review of War ${n}" subtitle=${f&&`${f.red} v ${f.black}`}
    back="#/t/${t}">
    ${p.length>1&&r`<${e} label="War" options=${Object.fromEntries(p.map(e=>[e,`War ${e}`]))}
        value=${n} onChange=${e=>c(`/review/${t}/${e}`,{replace:!0})} />`}
    ${i?r`<p class="empty" role="alert">${i.message}</p>`:a?.review?r`<${j} review=${a.review} names=${f} />`:r`<label class="empty">Going over the War, turn by turn
      <progress class="review-progress" value=${a?.fraction??0}></progress></label>`}
  <//>`}function N({args:[e=``,t]}){let n=Number.parseInt(t??``,10)||1;return r`<${M} key="${e}/${n}" tableId=${e} warNumber=${n} />`}export{N as default};