import{Z as e,b as d,c,j as u,k as i,lt as a,nt as o,v as s,x as l}from"./index-bYnFO5xA.js";import{n,r,t}from"./decision-Clx-h0jl.js";import{n as f,t as p}from"./review-BVT5ulkj.js";var m=o(`solved-puzzles`,[]);function h({puzzle:c,onNext:i}){let{decision:o}=c,[s,m]=a(null),h=s===o.memory_challenges,g=d=>e`<button type="button" class="button" onClick=${()=>m(d)}>${f(d)}</button>`;return e`<small>${c.title} · ${l(c.played_on)} · War ${c.war}, turn ${o.turn}</small>
    <div class="puzzle-clash">
      <figure><${u} card=${o.own} /><figcaption>Yours</figcaption></figure>
      <span>lost to</span>
      <figure><${u} card=${o.enemy} /><figcaption>The enemy's</figcaption></figure>
    </div>
    <${n} label="Your deck" deck=${o.own_deck} />
    <${n} label="The enemy's deck" deck=${o.enemy_deck} />
    ${o.reserves!==null&&e`<p class="note">You have ${d(o.reserves,`reserve`)} left.</p>`}
    <div class="stack" aria-live="polite">
      ${s===null?e`<div class="buttons">${g(!1)}${g(!0)}</div>`:e`<h2 class=${h?`good`:`bad`}>
              ${h?`Right`:`Not this time`}: ${f(o.memory_challenges).toLowerCase()}.
            </h2>
            <${r} decision=${o} />
            <h3 class="rubric">${p(c.campaign_chances)}</h3>
            <${t} decision=${o} />
            <button type="button" class="button primary afloat" onClick=${()=>i(h)}>Next puzzle</button>`}
    </div>`}function g({args:[d]}){let{data:u,error:o}=s(`/profiles/${d}/puzzles`),[l,n]=a(0),r=new Set(m.use()),t=u?.filter(({id:e})=>!r.has(e))??[],f=t[l%t.length],p=()=>m.set([...r].filter(e=>!u?.some(d=>d.id===e))),g=u?.length?`${u.length-t.length} of ${u.length} solved`:void 0;return e`<${c} title="Puzzles" subtitle=${g} back="#/profile/${d}">${o?e`<p class="empty">${o.message}</p>`:f?e`<${h} key="${f.id}/${l}" puzzle=${f} onNext=${function(e){e&&f?m.set([...r,f.id].slice(-2e3)):n(l+1),scrollTo(0,0)}} />`:u?u.length?e`<div class="empty"><${i} name="medal" /><p>You have solved them all.</p>
      <button type="button" class="button" onClick=${p}>Start again</button></div>`:e`<p class="empty">Each mistake in a reviewed War becomes a puzzle. There are none yet.</p>`:null}<//>`}export{g as default};