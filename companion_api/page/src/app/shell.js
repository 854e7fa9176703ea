import "../state/settings.ts";
import "../ui/styles/index.css";
import "./double_tap.js";
import { html } from "htm/preact";
import { render } from "preact";
import { setTransport } from "../api/client.ts";
import { useAccess } from "../state/keys.ts";
import { Lazy, Toasts } from "../ui/index.js";
import { GAMES, SCREENS } from "./registry.js";
import { routeSegments, startRouter } from "./router.js";
import { HomeScreen } from "./screens/home.js";
import { JoinScreen } from "./screens/join.js";
import { TableScreen } from "./screens/table.js";

const FULL_ACCESS_SCREENS = ["new", "profiles"];

function CurrentScreen() {
  const segments = routeSegments.use();
  const { hasKey, isGuest, wasRejected } = useAccess();
  if (!segments) return null;
  const [name, ...args] = segments;
  if (!hasKey || name === "join") return html`<${JoinScreen} wasRejected=${wasRejected} />`;
  if (isGuest && FULL_ACCESS_SCREENS.includes(name)) return html`<${HomeScreen} />`;
  if (name === "t" && args.length) {
    return html`<${TableScreen} key=${args[0]} id=${args[0]} args=${args.slice(1)} />`;
  }
  if (name === "new" && Object.hasOwn(GAMES, args[0])) {
    return html`<${Lazy} loadModule=${GAMES[args[0]].loadModule} exportName="Setup" args=${args.slice(1)} />`;
  }
  if (Object.hasOwn(SCREENS, name)) return html`<${Lazy} loadModule=${SCREENS[name]} args=${args} />`;
  return html`<${HomeScreen} />`;
}

/** Renders the page. Every API request goes through `transport`. */
export function startApp(transport) {
  setTransport(transport);
  startRouter();
  render(html`<${CurrentScreen} /><${Toasts} />`, document.getElementById("app"));
}
