// Which host runs the companion: a laptop, or this browser (the standalone app).

/** The JSON that `attrition build-app` writes into index.html. It is absent when a laptop serves the page. */
export const siteManifestJson = document.querySelector<HTMLMetaElement>("meta[name=attrition-standalone]")?.content;
export const isStandalone = siteManifestJson !== undefined;
/** The host's name in a sentence for a player. */
export const HOST_LABEL = isStandalone ? "the app" : "the laptop";
