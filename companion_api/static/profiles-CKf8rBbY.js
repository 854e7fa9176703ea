/* empty css                */import{M as e,U as t,Z as n,c,k as i,v as a,w as o}from"./index-bYnFO5xA.js";function s(){let{data:s,reload:r}=a(`/profiles`);return n`<${c} title="Profiles">
    ${s?.length===0&&n`<div class="empty"><${i} name="person" />
      <p>Everyone who plays gets a profile. A name is all it takes.</p></div>`}
    ${s?.length>0&&n`<ul class="list roster">
        ${s.map(({id:t,name:c,back:a})=>n`<li key=${t}>
            <a class="row" href="#/profile/${t}"><${e} back=${a} /><b class="grow">${c}</b>
              <${i} name="next" /></a>
          </li>`)}
      </ul>`}
    <form class="inline-form" onSubmit=${async function(e){e.preventDefault();let n=e.target;await o(()=>t(`/profiles`,{name:new FormData(n).get(`name`)}))&&n.reset(),r()}}>
      <label class="field grow">New profile<input name="name" required maxlength="40" placeholder="Name"
        autocomplete="off" /></label>
      <button type="submit" class="button">Add</button>
    </form>
  <//>`}export{s as default};