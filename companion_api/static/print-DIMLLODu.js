import{a as e,c as t,i as n,l as r,n as i,o,r as a,s,t as h,u}from"./pdf_preview-CEs8rRZI.js";import{E,G as d,U as f,W as p,Z as m,c,k,lt as _,ot as x,u as y,ut as b,v,w,z}from"./index-bYnFO5xA.js";var S=422;function T({body:e,query:t=``,children:n}){let[r,i]=_(!1);return m`<${E} class="primary" icon="download" aria-disabled=${r} onClick=${async function(){if(r)return;i(!0);let n={method:`POST`,body:JSON.stringify(e),headers:{"Content-Type":`application/json`}};await w(async()=>p(await z(`/print/file${t}`,n))),i(!1)}}>
    ${r?`Preparing…`:n}
  <//>`}function l({body:e}){let t=`feed`in e&&e.document!==`kit`;return m`<div class="buttons">
    ${t?m`<${T} body=${e} query="?side=fronts">Download the fronts<//>
          <${T} body=${e} query="?side=backs">Download the backs<//>`:m`<${T} body=${e}>Download<//>`}
  </div>`}function D({body:e,state:t}){let{preview:n,error:r,isLoading:i,retry:o}=t,[a,s]=[e.document===`kit`,r?.status===S];return m`<section class="panel stack print-output" aria-label="Preview">
    <div>
      <h2>Preview</h2>
      <small role="status">${i?`Updating…`:r?r.message:a?`The preview shows the deck. The download is a ZIP file of PDFs.`:`Up to date.`}</small>
    </div>
    ${r&&!s&&m`<${E} onClick=${o}>Try again<//>`}
    ${n&&!r&&m`<${h} key=${e.document} pdf=${n.pdf} label="A page of the file" />
        ${n.instructions.map(e=>m`<p>${e}</p>`)}`}
    ${!r&&m`<${l} body=${e} />`}
  </section>`}var O=250,g=e=>Uint8Array.from(atob(e),e=>e.charCodeAt(0));function A(e){let[t,n]=_(0),r=t+JSON.stringify(e),[i,o]=_({}),a=x(null);return b(()=>{let t=!0;async function n(){if(t)try{let{pdf:n,crop_pdf:i,instructions:a}=await f(`/print/preview`,e),s={pdf:g(n),cropPdf:i?g(i):null,instructions:a};t&&o({key:r,preview:s})}catch(e){t&&o(({preview:t})=>({key:r,preview:t,error:e}))}}let i=setTimeout(function(){a.current=Promise.resolve(a.current).then(n)},a.current?O:0);return()=>{t=!1,clearTimeout(i)}},[r]),{...i,isLoading:i.key!==r,retry:()=>n(t+1)}}var j=e=>`/print/calibrate/${e}`;function M({catalogue:t,job:n}){let r=e(t,n);return m`<${D} body=${r} state=${A(r)} />`}function N({offset:[e,t],limit:n}){let r=Array.from({length:2*n+1},(e,t)=>t-n),i=e=>e===0?6:e%2?2.5:4,o=r.map(e=>`M${e} -10v${-i(e)}M10 ${e}h${i(e)}`);return m`<svg class="print-scales" viewBox="-12 -21 35 33" role="img"
    aria-label="The cross cuts the X scale at ${e} and the Y scale at ${t}">
    <path d=${o.join(``)} />
    <path class="cross" d="M${e} -17V12M-12 ${-t}H17" />
    ${[-n,0,n].map(e=>m`<text x=${e} y="-18">${e}</text><text x="20" y=${1-e}>${e}</text>`)}
  </svg>`}var P=[{title:`Print the test sheet`,Step:function({catalogue:e,job:t}){let r=o(e,t).option_names.filter(n=>n!==`offset`&&u(e,t,n));return m`<p>Most printers put the back of a sheet a millimetre or two away from its front. One sheet of plain
      paper measures that. Print it at actual size, not “fit to page”.</p>
    <section class="panel stack" aria-label="Printer">
      ${r.map(r=>m`<${n} key=${r} catalogue=${e} job=${t} name=${r} />`)}
    </section>
    <${M} catalogue=${e} job=${t} />
    <a class="button" href="#${j(2)}">I have printed it</a>`}},{title:`Read the scales`,Step:function({catalogue:e,job:n}){let[r,i]=_([0,0]),o=e.options.offset,h=n.flip===`long`?`short`:`long`;async function u(){let i={method:`PUT`,body:JSON.stringify({right:r[0],up:r[1]}),headers:{"Content-Type":`application/json`}};e.can_save_offset?await d(`/print/offsets/${n.flip}`,i):s.set({...s.get(),[`${n.flip}`]:r}),t(e,`offset`,null),y(j(3))}return m`<p>Hold the sheet up to a light, with the scales toward you. Read where the big cross cuts each scale.</p>
    <section class="panel stack" aria-label="Offset">
      <${N} offset=${r} limit=${o?.limits?.[1]} />
      <${a} option=${o} value=${r} onChange=${i} />
      <${E} class="primary" icon="check" onClick=${()=>w(u)}>Save the offset<//>
    </section>
    <p>Is the black bar low on the sheet, and not behind its dashed line? Then your printer flips on the other edge.</p>
    <${E} onClick=${function(){t(e,`flip`,h),y(j(1))}}>Start again with the ${h} edge<//>`}},{title:`Check the result`,Step:({catalogue:e,job:t})=>m`<p>Cards that you download from now on are corrected. Earlier files are not. For proof, print the sheet
      again: its small cross should meet inside the smallest ring.</p>
    <a class="button primary" href="#/print">Back to printing</a>
    <${M} catalogue=${e} job=${t} />`}];function F({catalogue:e,stepNumber:t}){let n=r(e,{document:`calibrate`,offset:null}),i=P[t-1]??P[0],o=P.indexOf(i)+1,a=x(null);return b(()=>a.current?.focus({preventScroll:!0}),[o]),m`<${c} title="Calibrate the printer" back="#${o>1?j(o-1):`/print`}"
    class="page print-page">
    <h2 ref=${a} tabindex="-1">Step ${o} of ${P.length}: ${i.title}</h2>
    <${i.Step} catalogue=${e} job=${n} />
  <//>`}var I=`PNG files for shops and for Tabletop Simulator need the laptop.`;function L({catalogue:e,job:n}){let r=Object.entries(e.documents).filter(([e])=>e!==`calibrate`).map(([e,{label:t}])=>[e,t]);return m`<${i} option=${{label:`What to print`,help:o(e,n).help}}
    choices=${r} value=${n.document} onChange=${n=>t(e,`document`,n)} />`}function R({catalogue:t}){let i=r(t),a=e(t,i),s=A(a),E=a.back_picture&&s.preview?.cropPdf,d=o(t,i).option_names.filter(e=>e in a&&!(e===`back`&&a.back_picture)),f=d.filter(e=>t.options[e]?.is_printer_setting);function p(e){let r=e===`layout`&&i.document===`deck`&&t.unavailable_layouts.length>0;return m`<div key=${e} class="stack">
      <${n} catalogue=${t} job=${i} name=${e} />
      ${r&&m`<p class="note">${I}</p>`}
      ${e===`back_picture`&&E&&m`<div class="print-crop">
          <${h} pdf=${E} label="The picture, faded outside the part on the cards" />
        </div>`}
    </div>`}return m`<${c} title="Print" back="#/files" class="page print-page print-columns">
    <div class="stack">
      <section class="panel stack" aria-label="Options">
        <${L} catalogue=${t} job=${i} />
        ${d.filter(e=>!f.includes(e)).map(p)}
      </section>
      ${f.length>0&&m`<details class="panel print-settings">
          <summary>Printer settings</summary>
          <div class="stack">${f.map(p)}</div>
        </details>`}
      ${u(t,i,`offset`)&&m`<a class="button" href="#/print/calibrate/1"><${k} name="printer" />Calibrate the printer</a>`}
      ${s.error&&m`<p class="note bad print-error" aria-hidden="true">${s.error.message}</p>`}
    </div>
    <${D} body=${a} state=${s} />
  <//>`}function C({args:e}){let{data:t,error:n}=v(`/print`);return t?e[0]===`calibrate`?m`<${F} catalogue=${t} stepNumber=${Number(e[1])} />`:m`<${R} catalogue=${t} />`:m`<${c} title="Print" back="#/files"><p class="quiet" role="status">${n?.message??`Loading…`}</p><//>`}export{C as default};