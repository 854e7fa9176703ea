import{F as e,N as t,Z as n,b as r,j as o,k as a,l,lt as s,v as c}from"./index-bYnFO5xA.js";import{i}from"./table_rules-LZBbJb9w.js";var u={confirmed_casualties:[`casualty`,`casualties`],ace_assassinations:[`Ace slain`,`Aces slain`],reinforcement_rescues:[`Rescue`],times_rescued:[`time rescued`,`times rescued`],battle_layers_survived:[`layer survived`,`layers survived`],victorious_wars_survived:[`victory`,`victories`]};function d({title:e,path:r}){let{data:o}=c(r);if(!o)return null;let a=Object.entries(o.counts).filter(([,e])=>e);return n`<section>
    <h3 class="rubric">${e}</h3>
    ${!a.length&&!o.rivals.length&&n`<p class="quiet">No service record yet.</p>`}
    <dl class="ledger">${a.map(([e,t])=>n`<div><dt>${e}</dt><dd>${t}</dd></div>`)}</dl>
    ${o.rivals.length>0&&n`<p class="rivals">Fell to
        ${o.rivals.slice(0,8).map(({card:e,defeats:r})=>n`<span><${t} card=${e} /> ×${r}</span>`)}
      </p>`}
  </section>`}function f({card:t,hallPaths:r,onClose:a}){let{data:s}=c(`/manual/cards/${t}`),{rules:u,ranks:f}=i(),p=u.two_beats_ace&&f.includes(`2`);return n`<${l} title=${e(t)} onClose=${a}>
    <div class="reference">
      <${o} card=${t} />
      ${s&&n`<div><h3>${s.nickname}</h3><p><b>Base power ${s.power}</b></p>
        ${p&&n`<p>${s.note}</p>`}</div>`}
    </div>
    ${Object.entries(r).map(([e,r])=>n`<${d} title=${e}
      path="${r}/${t}" />`)}
  <//>`}function p({path:o,version:l,hallPaths:i={"Service record":o}}){let{data:d,error:p}=c(o,l),[m,h]=s(null);return p?n`<div class="empty"><${a} name="lock" /><p>${p.message}</p></div>`:d?d.records.length?n`<ol class="list hall">
      ${d.records.map(({card:o,counts:l})=>n`<li key=${o}>
          <button type="button" class="row" onClick=${()=>h(o)}>
            <${t} card=${o} />
            <span class="grow">
              <b>${e(o)}</b>
              <small>${(e=>Object.entries(u).filter(([t])=>e[t]).map(([t,n])=>r(e[t],...n)).join(` · `))(l)}</small>
            </span>
            ${l.juggernaut_citations&&n`<span class="honour gold" role="img"
                aria-label=${r(l.juggernaut_citations,`Juggernaut Citation`)}>
                <${a} name="star" />${l.juggernaut_citations}
              </span>`}
          </button>
        </li>`)}
    </ol>
    ${m&&n`<${f} card=${m} hallPaths=${i} onClose=${()=>h(null)} />`}`:n`<div class="empty"><${a} name="medal" /><p>No card has earned its place yet.</p></div>`:null}export{p as n,f as t};