import{C as e,D as t,E as n,K as r,T as i,U as a,Y as o,Z as m,b,c,et as u,k as d,lt as f,pt as p,s,tt as h,w as g,y}from"./index-bYnFO5xA.js";import{ShareBackupButton as v}from"./backup-BHmWecxi.js";function _(){let[t,c]=f(!1),[u,h]=f(!1);return m`<section class="panel stack">
      <h2>Backup</h2>
      <p>Every profile and game in one file. Restoring adds what is missing, and removes nothing.</p>
      <div class="buttons" aria-busy=${u}>
        ${p?m`<${v} />`:m`<${e} path="/backup">Download a backup<//>`}
        <label class="button">
          <${d} name="upload" />${u?`Restoring…`:`Restore a backup`}
          <input class="unseen" type="file" disabled=${u} onChange=${async function({target:e}){e.files.length&&(h(!0),await g(async()=>{let{tables:t,new_or_further:n}=await r(`/backup`,e.files[0]),a=t-n,o=a>0?`${a} already here.`:``;i(`Restored ${b(n,`table`)}. ${o}`)}),e.value=``,h(!1))}} />
        </label>
      </div>
    </section>
    ${!p&&m`<section class="panel stack">
      <h2>The secret</h2>
      <p>Anyone on this network who has a join link can play here. Replace the secret to shut them all out.</p>
      <${n} icon="lock" onClick=${()=>c(!0)}>Replace the secret<//>
    </section>`}
    ${t&&m`<${s} title="Replace the secret?" confirmLabel="Replace" onConfirm=${()=>g(async()=>{o((await a(`/secret`,{})).secret,{isGuest:!1}),i(`The secret is replaced. The new QR code is on the home screen.`)})}
        onClose=${()=>c(!1)}>
        Every phone must scan the new QR code. No game is lost.
      <//>`}`}function l(){let{paper:n}=h(),r=y();return m`<${c} title="Print & backup">
    <section class="panel stack">
      <h2>Print what you need</h2>
      <p>Any style, size or back, a lost card, order sheets with names, or files for a print shop.</p>
      <a class="button primary" href="#/print"><${d} name="printer" />Choose what to print</a>
    </section>
    <section class="panel stack">
      <h2>The standard kit</h2>
      <p>The deck, the booklet and the order sheets, as PDFs. Print them at actual size.</p>
      <${t} label="Paper" options=${{a4:`A4`,letter:`Letter`}} value=${n}
        onChange=${e=>u({paper:e})} />
      <${e} path="/kit?paper=${n}">Download the kit<//>
    </section>
    ${r&&m`<${_} />`}
    ${r===!1&&m`<p class="note">Backups, restoring and deleting are on the laptop's own page.</p>`}
    <p class="quiet">War records are in each table's Chronicle, and spreadsheets in each profile.</p>
  <//>`}export{l as default};