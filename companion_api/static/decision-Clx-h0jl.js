import{L as e,N as t,Z as i,b as a}from"./index-bYnFO5xA.js";import{n,r}from"./review-BVT5ulkj.js";var o=e=>e.map(e=>i`<${t} card=${e} />`);function s({label:e,deck:t}){let n=t.slots.some(Boolean);return i`<div class="known-deck">
    <small>${e}: ${a(t.slots.length,`card`)}${n&&`, top first`}</small>
    ${n&&i`<p>${o(t.slots)}</p>`}
    ${t.unplaced.length>0&&i`<p><small>${n?`Each ? is one of`:`In unknown order, from`}</small>${o(t.unplaced)}</p>`}
  </div>`}function c({isChallenge:e,decision:t}){let a=e?t.win_if_challenge:t.win_if_concede;return i`<div class="chance-bar ${e===t.memory_challenges?`preferred`:``}">
    <span>${n(e)}</span><i><i style=${{width:`${100*a}%`}}></i></i>
    <b>${r(a)}</b>
  </div>`}var l=({decision:t})=>i`<p>${e(t.reason)}</p>`,u=({decision:e})=>i`<div>
      <${c} isChallenge=${!0} decision=${e} />
      <${c} isChallenge=${!1} decision=${e} />
      <small>${e.exact?`Exact, with best play on both sides.`:`Estimated. The gap is good to ±${Math.ceil(100*e.margin_of_error)} points.`}</small>
    </div>
    <dl class="advisers">
      <div><dt>Card counting</dt><dd>${n(e.counting_challenges)}</dd></div>
      <div><dt>Perfect memory</dt>
        <dd>${e.order_known?n(e.memory_challenges):`Order unknown`}</dd></div>
    </dl>`;export{s as n,l as r,u as t};