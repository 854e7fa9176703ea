import { html } from "htm/preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { isStandalone } from "../state/host.ts";

const modulesByLoader = new Map();

/** Renders the export `exportName` of a module that is loaded, with its style sheets, on first use. */
export function Lazy({ loadModule, exportName = "default", ...props }) {
  const [result, setResult] = useState();
  useLayoutEffect(() => {
    if (modulesByLoader.has(loadModule)) return;
    loadModule().then(
      (module) => {
        modulesByLoader.set(loadModule, module);
        setResult({});
      },
      (error) => {
        console.error(error);
        setResult({ failedLoader: loadModule });
      },
    );
  }, [loadModule]);
  if (modulesByLoader.has(loadModule)) return html`<${modulesByLoader.get(loadModule)[exportName]} ...${props} />`;
  if (result?.failedLoader !== loadModule) return null;
  return html`<div class="empty">
    <p>${isStandalone ? "This screen needs the internet the first time." : "The laptop is out of reach."}</p>
    <button type="button" class="button" onClick=${() => location.reload()}>Try again</button>
  </div>`;
}
