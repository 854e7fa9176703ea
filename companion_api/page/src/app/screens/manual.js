import "../../features/campaigns/styles/index.css";
import { html } from "htm/preact";
import { Rules } from "../../features/campaigns/rules.js";
import { Screen } from "../../ui/index.js";

export default () => html`<${Screen} title="Field Manual"><${Rules} /><//>`;
