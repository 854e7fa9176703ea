import{E as e,Z as t,ct as n,et as r,k as i,lt as a,n as o,nt as s,ot as c,pt as l,rt as u,tt as d,ut as f,w}from"./index-bYnFO5xA.js";import{t as m}from"./picture-L2Xi0kRE.js";var h=[`cards`,`choices`,`offset`,`picture`,`slider`,`text`],g=new URL(`.`,document.baseURI).href,_=s(`print`,{}),v=u({}),y=s(`print-offsets`,{}),b=(e,t)=>e.documents[`${t.document}`];function x(e,t,n){let{unavailable_layouts:r,options:i}=e,a=n===`layout`?[...r,...b(e,t).excluded_layouts]:[];return Object.entries(i[n]?.choices??{}).filter(([e])=>!a.includes(e))}function S(e,t,n){let{option_names:r,conditions:i}=b(e,t),a=i?.[n];if(!r.includes(n)||!a)return r.includes(n);let o=t[a.option];return(a.values.length?a.values.includes(`${o}`):!!o)&&S(e,t,a.option)}function C(e,t,n){if(t===`paper`)return r({paper:n});let i=e.options[t]?.kind,a=i&&h.includes(i)?v:_;a.set({...a.get(),[t]:n})}function p(e,t={}){let n={...e.defaults,...l&&{companion_link:g}},{paper:r}=d(),i={...n,..._.use(),...v.use(),paper:r,...t};Object.hasOwn(e.documents,`${i.document}`)||(i.document=n.document??null);for(let[t,{kind:r}]of Object.entries(e.options))r!==`choice`||x(e,i,t).some(([e])=>e===i[t])||(i[t]=n[t]??null);return i}function T(e,t){let n=t.offset??(e.can_save_offset?null:y.get()[`${t.flip}`]??null),r=Object.entries({...t,offset:n});return Object.fromEntries(r.filter(([n])=>n===`document`||S(e,t,n)))}var E=.5;function D({option:e,renderControl:r}){let i=n();return t`<div class="field">
    <label for=${i}>${e.label}</label>
    ${r({id:i,"aria-describedby":`${i}-help`})}
    <small id="${i}-help">${e.help}</small>
  </div>`}function O({option:e,children:r}){let i=n();return t`<fieldset class="print-group" aria-describedby=${i}>
    <legend>${e.label}</legend>
    ${r}
    <small id=${i}>${e.help}</small>
  </fieldset>`}var k=e=>e.map(([e,n])=>t`<option value=${e}>${n}</option>`),A=({option:e,choices:n,value:r,onChange:i})=>t`<${D} option=${e} renderControl=${e=>t`<select ...${e} value=${r} onChange=${e=>i(e.currentTarget.value)}>
      ${k(n)}
    </select>`} />`;function j({option:e,choices:r,value:i,onChange:a}){let o=n();return t`<${O} option=${e}>
    <div class="print-backs">
      ${r.map(([e,n])=>t`<label>
          <img src="art/backs/${e}.svg" alt="" width="635" height="889" />
          <input type="radio" name=${o} checked=${e===i} onChange=${()=>a(e)} />
          ${n}
        </label>`)}
    </div>
  <//>`}var M=({option:e,value:n,onChange:r})=>t`<${D} option=${e} renderControl=${i=>t`<input ...${i} type=${e.kind===`link`?`url`:`text`} value=${n} autocomplete="off"
      onInput=${e=>r(e.currentTarget.value)} />`} />`;function N({option:e,value:n,onChange:r}){let[i=0,a=0]=e.limits??[],o=Array.from({length:(a-i)/E+1},(e,t)=>{let n=i+t*E;return[n,n>0?`+${n}`:`${n}`.replace(`-`,`−`)]});return t`<div class="print-offset">
    ${[`X: right is plus`,`Y: up is plus`].map((e,i)=>t`<label class="field">
        ${e}
        <select value=${n[i]}
          onChange=${e=>r(n.with(i,Number(e.currentTarget.value)))}>
          ${k(o)}
        </select>
      </label>`)}
  </div>`}var P={cards:function({option:n,choices:r,value:i,onChange:a}){let o=c(null),s=()=>a([i?.trim(),o.current?.value].filter(Boolean).join(`, `));return t`<${D} option=${n} renderControl=${n=>t`<input ...${n} value=${i??``} placeholder="The whole deck" autocomplete="off" autocapitalize="off"
        spellcheck=${!1} onInput=${e=>a(e.currentTarget.value||null)} />
      <div class="print-picker">
        <select ref=${o} aria-label="Card to add">${k(r)}</select>
        <${e} onClick=${s}>Add<//>
      </div>`} />`},choice:A,choices:function({option:e,choices:n,value:r,onChange:i}){return t`<${O} option=${e}>
    ${n.map(([e,a])=>t`<label class="print-check">
        <input type="checkbox" checked=${r.includes(e)} onChange=${()=>(e=>i(n.map(([e])=>e).filter(t=>r.includes(t)!==(t===e))))(e)} />${a}
      </label>`)}
  <//>`},link:M,number:function({option:e,value:n,onChange:r}){let[i,a]=e.limits??[],o=c(n).current,s=({currentTarget:{valueAsNumber:e}})=>Number.isNaN(e)||r(e);function l({currentTarget:e}){e.value=`${n}`}return t`<${D} option=${e} renderControl=${e=>t`<input ...${e} type="number" inputmode="decimal" min=${i} max=${a} step="any"
      defaultValue=${o} onInput=${s} onBlur=${l} />`} />`},offset:({option:e,value:n,onChange:r})=>t`<${O} option=${e}>
    <label class="print-check">
      <input type="checkbox" checked=${!n} onChange=${()=>r(n?null:[0,0])} />As calibrated
    </label>
    ${n&&t`<${N} option=${e} value=${n} onChange=${r} />`}
  <//>`,picture:function({option:n,value:r,onChange:a}){let o=c(null);return t`<${O} option=${n}>
    <div class="buttons">
      <label class="button">
        <${i} name="picture" />${r?`Change the picture`:`Choose a picture`}
        <input ref=${o} class="unseen" type="file" accept="image/*" onChange=${async function({currentTarget:e}){let t=e.files?.[0];t&&await w(async()=>a(await m(t))),e.value=``}} />
      </label>
      ${r&&t`<${e} icon="bin" onClick=${function(){a(null),o.current?.focus()}}>Remove the picture<//>`}
    </div>
  <//>`},slider:function({option:e,value:n,onChange:r}){let[i,a]=e.limits??[];return t`<${D} option=${e} renderControl=${o=>t`<input ...${o} type="range" min=${i} max=${a} step=${e.step} value=${n}
      onInput=${e=>r(e.currentTarget.valueAsNumber)} />`} />`},text:M};function F({catalogue:e,job:n,name:r}){let i=e.options[r];return t`<${r===`back`?j:P[i.kind]} option=${i} value=${n[r]}
    choices=${x(e,n,r)} onChange=${t=>C(e,r,t)} />`}var I=1600,L=`The preview could not be shown. You can still download the file.`;async function R(e,t,n,r){let i=await e.getPage(t),{width:a,height:o}=i.getViewport({scale:1}),s=(n.parentElement?.clientWidth??a)*Math.max(2,devicePixelRatio),c=Math.min(s/a,I/Math.max(a,o)),l=i.getViewport({scale:c}),u={width:l.width,height:l.height},d=Object.assign(document.createElement(`canvas`),u);await i.render({canvas:d,viewport:l}).promise,r.throwIfAborted(),Object.assign(n,u).getContext(`2d`)?.drawImage(d,0,0)}function z({pdf:e,label:n}){let r=function(e){let[t,n]=a(null);return f(()=>{let t=!0,r=o(async()=>{let{loadPdf:e}=await import(`./pdf_loader-CJRr8T8N.js`);return{loadPdf:e}},[],import.meta.url).then(({loadPdf:t})=>t(e));r.then(e=>e.promise).then(i,i);function i(e){t&&n(e)}return()=>{t=!1,n(null),r.then(e=>e.destroy()).catch(()=>{})}},[e]),t}(e),s=c(null),[l,u]=a(1),[d,w]=a({pdf:null,number:0,count:0,hasFailed:!1});f(()=>{if(r instanceof Error&&w({...d,pdf:e,hasFailed:!0}),!r||r instanceof Error||!s.current)return;let t=new AbortController,n={pdf:e,number:Math.min(l,r.numPages),count:r.numPages};return R(r,n.number,s.current,t.signal).then(()=>w({...n,hasFailed:!1}),()=>t.signal.aborted||w({...n,hasFailed:!0})),()=>t.abort()},[r,l]);let{count:m,hasFailed:h}=d,g=Math.min(l,m),_=(e,n,r)=>t`<button type="button" class="button icon-button" aria-label=${e} data-repeatable
      onClick=${()=>u((g-1+r+m)%m+1)}><${i} name=${n} /></button>`;return t`<div class="pdf-preview" aria-busy=${!h&&(d.pdf!==e||d.number!==g)}>
    <canvas ref=${s} role="img" aria-label=${n} width="990" height="1400" hidden=${h} />
    ${h&&t`<p class="note">${L}</p>`}
    ${m>1&&t`<div class="pdf-pages">
        ${_(`Previous page`,`back`,-1)}
        <span aria-live="polite">Page ${g} of ${m}</span>
        ${_(`Next page`,`next`,1)}
      </div>`}
  </div>`}export{T as a,C as c,F as i,p as l,A as n,b as o,N as r,y as s,z as t,S as u};