import { html } from "htm/preact";
import { Preferences, Screen } from "../../ui/index.js";

export default () => html`<${Screen} title="Settings" subtitle="For this device"><${Preferences} /><//>`;
