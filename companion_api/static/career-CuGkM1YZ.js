import{A as te,B as t,C as n,D as r,E as i,M as a,S,T as s,U,Z,b,c,k,l,lt as m,s as h,u,ut as _,v,w,x,y}from"./index-bYnFO5xA.js";import{n as o}from"./hall-BbjVDgJR.js";import{r as C}from"./requests-FS6h_dDm.js";import{r as g}from"./review-BVT5ulkj.js";import{t as T}from"./requests-NGIiHbVB.js";import"./table_rules-LZBbJb9w.js";/* empty css                */var E=320,D=150,O={left:36,right:312,top:8,bottom:128},f=100,A=40,j={0:`Lost to`,.5:`Drew with`,1:`Beat`};function M({points:e,label:t}){let n=Math.min(...e.map(({rating:e,uncertainty:t})=>e-t)),r=Math.max(...e.map(({rating:e,uncertainty:t})=>e+t)),[i,a]=[Math.floor(n/f)*f,Math.ceil(r/f)*f],S=t=>O.left+(O.right-O.left)*(e.length>1?t/(e.length-1):.5),s=e=>O.bottom-(O.bottom-O.top)*(e-i)/(a-i),U=t=>e.map(({rating:e,uncertainty:n},r)=>`${S(r)},${s(e+t*n)}`),b=(e,t)=>Z`<circle cx=${S(t)} cy=${s(e.rating)} r="3">
      <title>${e.rating}. ${j[e.points]} ${e.opponent} in ${e.tournament}.</title>
    </circle>`;return Z`<svg class="panel rating-chart" viewBox="0 0 ${E} ${D}" role="img" aria-label=${t}>
    <polygon points=${[...U(1),...U(-1).reverse()].join(` `)} />
    ${[i,(i+a)/2,a].map(e=>Z`<path d="M${O.left} ${s(e)}H${O.right}" />
        <text x=${O.left-5} y=${s(e)+4} text-anchor="end">${e}</text>`)}
    <polyline points=${U(0).join(` `)} />
    ${e.length<=A&&e.map(b)}
    <text x=${O.left} y=${145}>${x(e[0]?.played_on)}</text>
    <text x=${O.right} y=${145} text-anchor="end">${x(e.at(-1)?.played_on)}</text>
  </svg>`}function N({profileId:e}){let{data:t=[]}=C(`/profiles/${e}/rating`),n=t.at(-1);if(!n)return null;let r=b(t.length,`tournament match`,`tournament matches`);return Z`<section>
    <h2 class="rubric">Rating · ${n.rating}</h2>
    <${M} points=${t} label="The rating went from ${t[0]?.rating} to ${n.rating}" />
    <small class="centred">After ${r}. The band is the uncertainty, now ±${n.uncertainty}.</small>
  </section>`}var[P,F,I]=[330,90,36],L=10;function R({wars:e}){let t=Math.min(.5,Math.floor(10*Math.min(...e.map(e=>e.accuracy)))/10),n=t=>I+(t+.5)/e.length*(P-I),r=e=>(1-e)/(1-t)*F;return Z`<svg class="accuracy-chart panel" viewBox="0 -8 ${P} ${F+16}" role="img"
    aria-label="Accuracy, oldest first: ${e.map(e=>g(e.accuracy)).join(`, `)}">
    ${[1,(1+t)/2,t].map(e=>Z`<path d="M${I} ${r(e)}H${P}" />
        <text y=${r(e)+4}>${g(e)}</text>`)}
    <polyline points=${e.map((e,t)=>`${n(t)},${r(e.mean_accuracy)}`).join(` `)} />
    ${e.map((e,t)=>Z`<circle cx=${n(t)} cy=${r(e.accuracy)} r="3" />`)}
  </svg>`}function z({wars:e,onDone:t}){let[n,r]=m(0);return _(()=>{let n=new AbortController;return async function(){for(let[t,{table:i,war:a}]of e.entries())await T(i,a,n.signal,({fraction:e})=>r(t+e))}().catch(e=>s(e.message)).then(t),()=>n.abort()},[]),Z`<label class="field">Reviewing ${b(e.length,`War`)}
    <progress class="review-progress" max=${e.length} value=${n}></progress></label>`}function B({profileId:e}){let{data:t,reload:n}=v(`/profiles/${e}/accuracy`),[r,i]=m(null);if(!t||!(t.wars.length||t.unreviewed.length))return null;let{wars:a,puzzle_count:S}=t,s=a.at(-1),U=t.unreviewed.slice(0,L);return Z`<section class="stack" aria-label="Accuracy">
    <div>
      <h2 class="rubric">Accuracy${s&&`: ${g(s.mean_accuracy)} lately`}</h2>
      ${s?Z`<${R} wars=${a} />`:Z`<small>A review rates each of your Challenges and Concedes.</small>`}
    </div>
    ${s&&Z`<ul class="list">
        ${a.slice(-3).reverse().map(({table:e,war:t,title:n,played_on:r,accuracy:i})=>Z`<li>
              <a class="row" href="#/review/${e}/${t}">
                <span class="grow"><b>${n}</b><small>War ${t} · ${x(r)}</small></span>
                <b>${g(i)}</b>
              </a>
            </li>`)}
      </ul>`}
    ${r&&Z`<${z} wars=${r} onDone=${function(){i(null),n()}} />`}
    ${!r&&U.length>0&&Z`<button type="button" class="button" onClick=${()=>i(U)}>
        <${k} name="eye" />Review ${b(U.length,s?`more War`:`War`)}
      </button>`}
    ${S>0&&Z`<a class="button primary" href="#/puzzles/${e}">
        <${k} name="swords" />${b(S,`puzzle`)} from your mistakes
      </a>`}
  </section>`}var V=10,H={victory:`Victory`,defeat:`Defeat`,draw:`Draw`},d=330,W=52,G=.7;function K({campaigns:e}){let t=[],n=0;for(let{margins:r}of[...e].reverse()){for(let e of r)t.push({margin:e,slot:n++});r.length&&(n+=G)}if(!t.length)return null;let r=Math.min(30,d/n),i=(d-r*(n-G))/2,a=W/Math.max(5,...t.map(({margin:e})=>Math.abs(e)));return Z`<svg class="chart panel" viewBox="0 ${-66} ${d} ${132}" role="img"
    aria-label="Margins, oldest first: ${t.map(({margin:e})=>S(e)).join(`, `)}">
    <path d="M0 0H${d}" />
    ${t.map(({margin:e,slot:t})=>{let[n,s]=[i+t*r,Math.max(2,Math.abs(e)*a)];return Z`<rect class=${e>0?`won`:e<0?`lost`:``} x=${n+1}
        y=${e>0?-s:e?0:-1} width=${r-2} height=${s} rx="1.5" />
        <text x=${n+r/2} y=${e<0?s+11:-s-3}>
          ${r>16?S(e):Math.abs(e)}</text>`})}
  </svg>`}function q({profile:e}){let[t,n]=m(0),{data:r}=v(`/profiles/${e.id}/history?limit=11&offset=${t*V}`,e.name);if(!r?.length)return null;let a=r.slice(0,V),s=(e,r)=>Z`<${i} onClick=${()=>n(t+e)}>${r}<//>`;return Z`<section class="stack">
    <div><h2 class="rubric">Campaigns and margins</h2><${K} campaigns=${a} /></div>
    <ul class="list">
      ${a.map(({table:e,title:t,orders:n,played_on:r,margins:i,verdict:a})=>Z`<li key=${e}>
          <a class="row" href="#/t/${e}">
            <span class="grow"><b>${t}</b><small>${n} · ${x(r)}</small></span>
            <span class="verdict">
              <b class=${{victory:`good`,defeat:`bad`}[a]}>${H[a]??`Unfinished`}</b>
              <small>${i.map(S).join(` `)}</small>
            </span>
          </a>
        </li>`)}
    </ul>
    <div class="buttons">
      ${t>0&&s(-1,`Newer`)}${r.length>V&&s(1,`Older`)}
    </div>
  </section>`}function J({profile:{id:e,name:n},onChange:r,onClose:a}){let S=y(),s=v(`/profiles`).data?.filter(t=>t.id!==e)??[],[b,c]=m(null),k=`/profiles/${e}`,_=e=>t=>{t.preventDefault(),e(Object.fromEntries(new FormData(t.target)))},x=(e,t)=>async()=>await w(e)&&u(t,{replace:!0});return b?Z`<${h} title="${b.label} ${n}?" confirmLabel=${b.label}
      onConfirm=${b.onConfirm} onClose=${a}>
      ${b.text}
    <//>`:Z`<${l} title="Edit profile" onClose=${a}>
    <form class="inline-form" onSubmit=${_(async function(e){await w(()=>U(`${k}/name`,e))&&(r(),a())})}>
      <label class="field grow">Name<input name="name" defaultValue=${n} required maxlength="40"
        autocomplete="off" /></label>
      <button type="submit" class="button">Rename</button>
    </form>
    ${S&&s.length>0&&Z`<form class="inline-form" onSubmit=${_(({into:e})=>c({label:`Merge`,text:`All of ${n}'s games will belong to ${s.find(t=>t.id===e).name}. This cannot be undone.`,onConfirm:x(()=>U(`${k}/merge`,{into:e}),`/profile/${e}`)}))}>
        <label class="field grow">The same person as
          <select name="into">${s.map(e=>Z`<option value=${e.id}>${e.name}</option>`)}</select>
        </label>
        <button type="submit" class="button">Merge</button>
      </form>`}
    ${S&&Z`<${i} icon="bin" onClick=${()=>c({label:`Delete`,text:`The career, the Hall of Valor and any solo games go for good. Opponents keep their Campaigns.`,onConfirm:x(()=>t(k,{method:`DELETE`}),`/profiles`)})}>Delete this profile<//>`}
    ${S===!1&&Z`<p class="note">Merging and deleting are on the laptop's own page.</p>`}
  <//>`}var Y=[`bronze`,`silver`,`gold`],X={turns:`Turns entered`,challenges:`Challenges`,reinforcement_rescues:`Rescues`,battles_won:`Battles won`,ace_assassinations:`Aces assassinated`,juggernaut_citations:`Juggernaut Citations`},p=({path:e})=>Z`<${n} path=${e}>Spreadsheet (CSV)<//>`;function Q({career:{profile:e,totals:t,best_margin:n,margin:r,head_to_head:i}}){let a=e=>t[e]??0,s=(e,t)=>Z`<div class="panel"><b>${e}</b><small>${t}</small></div>`,U=(e,t)=>Z`<div><dt>${e}</dt><dd>${t}</dd></div>`;return Z`<div class="tiles">
      ${s(`${a(`victory`)}/${a(`campaigns`)}`,`Campaigns won`)}
      ${s(`${a(`won`)}/${a(`wars`)}`,`Wars won`)}
      ${s(n===null?`·`:S(n),`Best margin`)}
    </div>
    ${i.length>0&&Z`<section>
        <h2 class="rubric">Head to head</h2>
        <div class="scrolling" role="group" aria-label="Head to head" tabindex="0"><table class="scoreboard">
          <thead><tr><td><small>won–lost–tied</small></td><th scope="col">Campaigns</th><th scope="col">Wars</th>
            <th scope="col">Margin</th></tr></thead>
          <tbody>
            ${i.map(e=>Z`<tr>
                <th scope="row">${e.opponent}</th>
                <td>${e.victory}–${e.defeat}–${e.draw}</td>
                <td>${e.won}–${e.lost}–${e.tied}</td>
                <td class=${e.margin>0?`won`:``}>${S(e.margin)}</td>
              </tr>`)}
          </tbody>
        </table></div>
      </section>`}
    <${N} profileId=${e.id} />
    <${B} profileId=${e.id} />
    <${q} profile=${e} />
    <section>
      <h2 class="rubric">In all</h2>
      <dl class="ledger">
        ${U(`Sum of margins`,S(r))}
        ${Object.entries(X).map(([e,t])=>U(t,a(e)))}
      </dl>
    </section>
    <${p} path="/profiles/${e.id}/history.csv" />`}var $={career:Q,hall:({career:{profile:e}})=>Z`<${o} path="/profiles/${e.id}/hall" /><${p} path="/profiles/${e.id}/hall.csv" />`,medals:({career:e})=>Y.map(t=>{let n=e.achievements.filter(e=>e.tier===t),r=e=>e.progress===e.goal;return Z`<section>
      <h2 class="rubric">${t} · ${n.filter(r).length} of ${n.length}</h2>
      <ul class="list">
        ${n.map(e=>Z`<li class="row">
            <span class="medal ${r(e)?t:``}" role="img"
              aria-label=${r(e)?`Earned`:`Not yet earned`}>
              <${k} name=${r(e)?`star`:`lock`} />
            </span>
            <span class="grow"><b>${e.title}</b><small>${e.text}</small></span>
            ${e.goal>1&&!r(e)&&Z`<small>${e.progress}/${e.goal}</small>`}
          </li>`)}
      </ul>
    </section>`}),backs:function({career:{profile:e,stores:t},onChange:n}){let r=({owned:e,worn:t,price:n})=>t?`In use`:e?`Use`:Z`Buy for ${n}<i class="token"></i>`;return Z`<div>
      <p class="earned"><i class="token"></i>${b(t.tokens,`token`)} to spend</p>
      <small class="centred">One for a Campaign won, and a second if its margins sum above zero.</small>
    </div>
    <ul class="backs">
      ${t.backs.map(i=>Z`<li class="panel ${i.worn?`worn`:``}">
          <${a} back=${i.key} />
          <h2>${i.name}</h2>
          <small>${i.blurb}</small>
          <button type="button" class="button ${i.owned?``:`primary`}" onClick=${()=>(t=>w(()=>U(`/profiles/${e.id}/back`,{back:t})).then(n))(i.key)}
            disabled=${i.worn||!i.owned&&i.price>t.tokens}>${r(i)}</button>
        </li>`)}
    </ul>`}},ee={career:`Career`,hall:`Hall`,medals:`Achievements`,backs:`Backs`};function e({args:[e,t=`career`]}){let{data:n,error:i,reload:a}=v(`/profiles/${e}`),[S,s]=m(!1),U=n&&Z`<${te} icon="pencil" label="Edit profile" onClick=${()=>s(!0)} />`;return Z`<${c} title=${n?.profile.name??`Profile`} back="#/profiles" actions=${U}>
    <${r} label="Page of the profile" options=${ee} value=${t}
      onChange=${t=>u(`/profile/${e}/${t}`,{replace:!0})} />
    ${i&&Z`<p class="empty">${i.message}</p>`}
    ${n&&Z`<${$[t]??Q} career=${n} onChange=${a} />`}
    ${n&&S&&Z`<${J} profile=${n.profile} onChange=${a} onClose=${()=>s(!1)} />`}
  <//>`}export{e as default};