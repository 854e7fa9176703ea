import{$ as e,D as t,K as n,O as r,T,Z as a,b,c,et as s,i,k,lt as d,p,v,w}from"./index-bYnFO5xA.js";import{n as h}from"./table_rules-LZBbJb9w.js";var g=(e,t)=>Array.from({length:t-e+1},(t,n)=>[e+n,String(e+n)]),_=[[`war_count`,`Wars in the Campaign`,g(1,9)],[`lowest_rank`,`Deck`,g(2,10).map(([e])=>[e,`${4*(15-Number(e))} cards, ${e} to Ace`])],[`two_beats_ace`,`Two against Ace`,[[!0,`The Two wins`],[!1,`The Ace wins`]]],[`layer_size`,`Cards in a Battle layer`,g(1,6)],[`reserve_count`,`Challenges under Limited Reserves`,g(0,20)]],f=[[``,`Automatic`],[`english`,`English: J Q K A`],[`german`,`German: B D K A`],[`french`,`French: V D R 1`],[`dutch`,`Dutch: B V H A`],[`swedish`,`Swedish: Kn D K E`],[`danish`,`Danish: B D K E`],[`polish`,`Polish: W D K A`],[`russian`,`Russian: В Д К Т`]],y=(e,t,n,r)=>a`<label class="field">${e}
    <select onChange=${e=>r(t[e.target.selectedIndex]?.[0])}>
      ${t.map(([e,t])=>a`<option value=${e} selected=${e===n}>${t}</option>`)}
    </select>
  </label>`;function o({rules:e=h,onChange:t}){let n=_.filter(([t])=>t!==`two_beats_ace`||e.lowest_rank===2),r=n.filter(([t])=>e[t]!==h[t]).length;return a`<details class="panel fold">
    <summary>House rules${r>0&&`: ${r} changed`}</summary>
    ${n.map(([n,r,T])=>y(r,T,e[n],r=>t({...e,[n]:r})))}
  </details>`}var x=({indices:e,onChange:t})=>y(`Letters on the cards`,f,e??``,e=>t(e||null)),S={1:`One War`,3:`Three Wars`},C={limited_reserves:[`Limited Reserves`,`Five Challenges each, for the whole Campaign`],fog_of_war:[`Fog of War`,`The Boneyard lies face down until each War ends`],total_war:[`Total War`,`The sum of the margins decides`]},m=e=>Object.keys(C).filter(t=>e[t]).map(e=>C[e][0]).join(` + `)||`Classic`,l=({modifiers:e,hints:t={},onChange:n})=>a`<div class="list">
    ${Object.entries(C).map(([T,[b,c]])=>a`<${r} label=${b} hint=${t[T]??c} checked=${e[T]}
        onChange=${t=>n({...e,[T]:t})} />`)}
  </div>`,E=(e,t)=>e.find(e=>e.name.toLowerCase()===t.trim().toLowerCase());function D({names:e,profiles:t,onNameChange:n}){let r=e.findIndex(e=>!e.trim()),T=t.filter(t=>!e.includes(t.name));return a`<section>
    <h2 class="rubric">Players</h2>
    <div class="seats">
      ${[`Red`,`Black`].map((t,r)=>a`<label class="field seat ${t.toLowerCase()}">${t}
          <input value=${e[r]} list="known-names" required maxlength="40" placeholder="Name"
            autocomplete="off" onInput=${e=>n(r,e.target.value)} />
        </label>`)}
    </div>
    <datalist id="known-names">${T.map(({name:e})=>a`<option value=${e} />`)}</datalist>
    <div class="name-tags">
      ${T.slice(0,8).map(({name:e})=>a`<button type="button"
          onClick=${()=>n(r<0?1:r,e)}>${e}</button>`)}
    </div>
  </section>`}function O({orders:e,reserveCount:t,onChange:n}){let{data:r=[]}=v(`/manual/chapters`),T=r[e.chapter-1]?.briefing,c=(t,r,T,b)=>a`<button type="button" class="row" aria-pressed=${e.chapter===t}
      onClick=${()=>n({...e,chapter:t})}>
      <span class="seal">${r}</span><span class="grow"><b>${T}</b><small>${b}</small></span>
    </button>`;return a`<section class="stack">
    <div>
      <h2 class="rubric">Orders</h2>
      <div class="list">
        ${r.map(({number:e,numeral:t,title:n,modifiers:r})=>c(e,t,n,m(r)))}
        ${c(null,a`<${k} name="sliders" />`,`Your own mix`,`Any of the three modifiers`)}
      </div>
    </div>
    ${e.chapter===null&&a`<${l} modifiers=${e.modifiers}
        hints=${{limited_reserves:`${b(t,`Challenge`)} each, for the whole Campaign`}}
        onChange=${t=>n({...e,modifiers:t})} />`}
    ${T&&a`<div class="note"><h3>Briefing</h3><p>${T.replaceAll(`*`,``)}</p></div>`}
  </section>`}function u(){let{data:r=[]}=v(`/profiles`),[g,_]=d([null,null]),f=g.map((t,n)=>t??E(r,e().names[n])?.name??``),[y,C]=d({chapter:1,modifiers:{}}),[l,u]=d(h),[A,j]=d(null),[M,N]=d(``),[P,F]=d(!1);async function I(e,t){F(!0),s({names:e,...M&&{way:`results`}});let n=e.map(e=>({name:e})),r={...t,players:n,rules:l,indices:A,played_on:M||null};await w(()=>i(`campaigns`,r)),F(!1)}return a`<${c} title="New Campaign" subtitle=${S[l.war_count]??b(l.war_count,`War`)}>
    <form class="stack" onSubmit=${function(e){e.preventDefault(),I(f,y)}}>
      <${D} names=${f} profiles=${r}
        onNameChange=${(e,t)=>_(g.with(e,t))} />
      <${t} label="Length" options=${S} value=${l.war_count}
        onChange=${e=>u({...l,war_count:Number(e)})} />
      <${O} orders=${y} reserveCount=${l.reserve_count} onChange=${C} />
      <${o} rules=${l} onChange=${u} />
      <details class="panel fold">
        <summary>A deck with other letters?</summary>
        <${x} indices=${A} onChange=${j} />
      </details>
      <details class="panel fold"
        onInvalidCapture=${({currentTarget:e})=>e.toggleAttribute(`open`,!0)}>
        <summary>Played on an earlier day?</summary>
        <label class="field">Date
          <input type="date" max=${function(){let e=new Date;return new Date(e-e.getTimezoneOffset()*6e4).toISOString().slice(0,10)}()} value=${M}
            onInput=${e=>N(e.target.value)} />
        </label>
      </details>
      <div class="panel stack">
        <p><b>Have a printed order sheet?</b><small>A photo of its QR code starts that Campaign.</small></p>
        <${p} label="Scan the sheet" plain onPhoto=${async function(e){let{names:t,...r}=await n(`/manual/order-sheet`,e),a=t.map((e,t)=>[...e].slice(0,40).join(``)||f[t]);_(a),C(r),t.every(Boolean)?await I(a,r):T(`${m(r.modifiers)}. Check the names, then issue the orders.`)}} />
      </div>
      <button type="submit" class="button primary afloat" disabled=${P}>
        <${k} name="flag" />Issue the orders</button>
    </form>
  <//>`}export{o as a,E as i,u as n,x as o,m as r,l as t};