import { html } from "htm/preact";

const ICON_PATHS = {
  back: "M15 4l-8 8 8 8",
  next: "M9 5l7 7-7 7",
  close: "M5 5l14 14M19 5L5 19",
  check: "M4 13l5 5L20 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  more: "M4 6h16M4 12h16M4 18h16",
  undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 010 11h-4",
  redo: "M16 4l5 5-5 5M21 9H10a5.5 5.5 0 000 11h4",
  swap: "M7 4L3 8l4 4M3 8h15M17 12l4 4-4 4M21 16H6",
  book: "M12 6.5C10 5 7 4.5 3 5v14c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5v14",
  camera: "M3 8h4l2-3h6l2 3h4v12H3zM12 10a3.5 3.5 0 100 7 3.5 3.5 0 000-7",
  picture: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9h.01",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
  keys: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  flag: "M5 21V3M5 4h14l-3 4.5 3 4.5H5",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 14v2M14 20h2M19 19h1v1h-1z",
  screen: "M3 4h18v12H3zM8 20h8M12 16v4",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8M4 21c0-8 16-8 16 0",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  upload: "M12 16V4M7 9l5-5 5 5M4 20h16",
  printer: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 018 0v4",
  bones: "M8 21v-4c-6-3-5-14 4-14s10 11 4 14v4zM9 11v1M15 11v1M12 18v3",
  medal: "M12 10a5.5 5.5 0 100 11 5.5 5.5 0 000-11M9 10L5 3h5l2 4 2-4h5l-4 7",
  shield: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z",
  swords: "M4 4l13 13M20 4L7 17M14 19l5-5M10 19l-5-5M17 17l3 3M7 17l-3 3",
  star: "M12 3l2.7 6 6.3.6-4.8 4.3 1.4 6.4-5.6-3.4-5.6 3.4 1.4-6.4L3 9.6 9.3 9z",
  play: "M7 4l13 8-13 8z",
};

export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICON_PATHS[name]} /></svg>`;

const STEPPER_ICONS = ["plus", "minus"];

export const IconButton = ({ icon, label, class: className = "", ...props }) =>
  html`<button type="button" class="icon-button ${className}" aria-label=${label} title=${label}
    data-repeatable=${STEPPER_ICONS.includes(icon) || undefined} ...${props}>
    <${Icon} name=${icon} />
  </button>`;
