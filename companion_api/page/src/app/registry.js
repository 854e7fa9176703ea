// The games, screens and panels that are loaded on first use.

/** A game's module exports `Setup` and `Table`. The first game is the home screen's primary action. */
export const GAMES = {
  campaigns: {
    title: "New Campaign",
    description: "Two players and a deck of cards",
    loadModule: () => import("../features/campaigns/index.js"),
  },
  solo: {
    title: "Solo",
    description: "Five commanders and a mystery",
    loadModule: () => import("../features/solo/index.js"),
  },
  zones: { title: "Zones", description: "The second game", loadModule: () => import("../features/zones/index.js") },
};

/** The module of each route `#/name/args`. Its default export receives `{ args }`. */
export const SCREENS = {
  profiles: () => import("../features/careers/profiles.js"),
  profile: () => import("../features/careers/career.js"),
  club: () => import("../features/club/index.ts"),
  review: () => import("../features/review/screen.ts"),
  puzzles: () => import("../features/review/puzzles.ts"),
  manual: () => import("./screens/manual.js"),
  settings: () => import("./screens/settings.js"),
  story: GAMES.solo.loadModule,
  print: () => import("../features/print/index.ts"),
  files: () => import("./screens/files.js"),
};

/** The default export receives `{ table, onClose }`. */
export const loadCameraPanel = () => import("../features/hands_free/panel.js");
