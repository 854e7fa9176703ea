import{A as e,B,D,E,O,T,U,W as f,Z as p,b,c,lt as d,s,u,ut as m,v,w,z}from"./index-bYnFO5xA.js";import{a,i,n,o,r,s as C}from"./zones-Cgg60FQp.js";import{a as g,i as h,l,n as S,o as y,t}from"./pdf_preview-CEs8rRZI.js";var A={300:`Rough`,1200:`Fair`,4e3:`Precise`};function j({report:e}){return p`<div role="status"><${o} findings=${e.findings} /></div>
    <${E} icon="download" onClick=${()=>f(new File([e.html],`zones-balance.html`,{type:`text/html`}))}>Download the report, with plots<//>
    <small>${e.method}</small>
    <ol class="list">
      ${e.cards.map(e=>p`<li class="row ${e.is_alarm?`bad`:``}"><b class="grow">${e.name}</b>${e.effect}</li>`)}
    </ol>`}var M=300,N={label:`What to print`,help:`The whole game has every other part.`},P={all:`The whole game`,cards:`Cards and tokens`,changed:`Cards changed since the last upload`,extras:`Markers, score track and player aids`,box:`Boxes`,booklet:`Booklet`},F=[`mpc`,`gamecrafter`,`tts`],I=(e,B,D=``)=>z(`/zones-sets/${e}/print${D}`,{method:`POST`,body:JSON.stringify({...B,rules:r.get()}),headers:{"Content-Type":`application/json`}});function L({setId:e,body:B,label:D}){let[E,O]=d(null);return m(()=>{let D=!0,T=setTimeout(async function(){let E=await I(e,B).then(async e=>new Uint8Array(await e.arrayBuffer()),e=>e);D&&O(E)},E?M:0);return()=>{D=!1,clearTimeout(T)}},[JSON.stringify(B)]),E?E instanceof Error?p`<p class="note bad" role="alert">${E.message}</p>`:p`<${t} pdf=${E} label=${D} />`:p`<p role="status">Preparing the preview…</p>`}var R=({setId:e})=>p`<${L} setId=${e} body=${{part:`preview`,job:{layout:`fronts`}}} label="The cards of the set" />`;function _({setId:e,set:B,catalogue:D}){let[T,U]=d(`all`),[b,c]=d(!1),[s,u]=d(!1),m=l(D,{document:`deck`,only:null}),v={part:T,has_plain_backs:b,job:g(D,m)},z=y(D,m).option_names.filter(e=>e in v.job&&e!==`only`),a=e=>D.options[e]?.is_printer_setting,i=e=>p`<${h} key=${e} catalogue=${D} job=${m} name=${e} />`;async function n(B){s||(u(!0),await w(async()=>f(await I(e,v,B))),u(!1))}let o=`feed`in v.job&&T!==`extras`&&T!==`box`?{"?side=fronts":`Download the fronts`,"?side=backs":`Download the backs`}:{"":`Download`},r=Object.entries(P).filter(([e])=>e!==`changed`||B.has_earlier_version);return p`<${S} option=${N} choices=${r} value=${T} onChange=${U} />
    <details class="panel print-settings">
      <summary>Layout, paper and backs</summary>
      <div class="stack">
        ${z.filter(e=>!a(e)).map(i)}
        <${O} label="Plain backs" hint="Without the deck's colour and name" checked=${b}
          onChange=${c} />
      </div>
    </details>
    <details class="panel print-settings">
      <summary>Printer settings</summary>
      <div class="stack">${z.filter(a).map(i)}</div>
    </details>
    <div class="buttons">
      ${Object.entries(o).map(([e,B])=>p`<${E} class="primary" icon="download" aria-disabled=${s}
          onClick=${()=>n(e)}>${s?`Preparing…`:B}<//>`)}
    </div>
    <${L} setId=${e} body=${v} label="A page of the file" />`}var k=`/new/zones`,V={cards:`Cards`,balance:`Balance`,print:`Print`},H={cards:R,balance:function({setId:e}){let[B,O]=d(`1200`),[f,b]=d(!1),[c,s]=d(null);return m(()=>{let D=f;return async function(){for(;D;){let E={rules:r.get(),pair_count:Number(B)},O=await U(`/zones-sets/${e}/balance`,E);if(D&&s(O),O.report)return}}().catch(e=>T(e.message)).then(()=>D&&b(!1)),()=>{D=!1}},[f,B]),p`<p>Bots play each deck with and without each card. More games take longer, and find smaller faults.</p>
    <${D} label="Precision" options=${A} value=${B} onChange=${O} />
    <${E} class="primary" onClick=${()=>b(!f)}>${f?`Pause`:`Simulate`}<//>
    ${f&&p`<progress class="z-progress" aria-label="Games played" value=${c?.fraction??0} />`}
    ${c?.report&&p`<${j} report=${c.report} />`}`},print:function(e){let{data:B,error:D}=v(`/print`,void 0);return D?p`<p class="note bad" role="alert">${D.message}</p>`:B&&p`<${_} ...${e} catalogue=${{...B,unavailable_layouts:F}} />`}};function x({setId:O}){let{data:T,error:U,reload:f}=a(O),[m,v]=d(`cards`),[z,o]=d(0),[r,g]=d(!1),h=()=>w(async()=>{await B(`/zones-sets/${O}`,{method:`DELETE`}),i.get()===O&&i.set(null),u(k,{replace:!0})}),l=p`<${e} icon="bin" label="Delete the set" onClick=${()=>g(!0)} />`;return p`<${c} title=${T?.name??`Zones`} subtitle=${T&&b(T.card_count,`card`)}
    back="#${k}" actions=${l}>
    <div class="stack">
      ${U&&p`<p class="note bad" role="alert">${U.message}</p>`}
      ${T&&p`<${n} set=${T} />
          ${T.decks.length>0&&p`<${E} class="primary" icon="flag" onClick=${function(){i.set(O),u(k)}}>Play with this set<//>`}
          <${C} label="Upload a new version, or pictures" setId=${O} onUpload=${function(){f(),o(e=>e+1)}} />
          <${D} label="View" options=${V} value=${m} onChange=${v} />
          <${H[m]} key=${z} setId=${O} set=${T} />`}
    </div>
    ${r&&p`<${s} title="Delete this set?" confirmLabel="Delete" onConfirm=${h}
        onClose=${()=>g(!1)}>Games that use it keep their cards, without your pictures.<//>`}
  <//>`}export{x as default};