// The commanders' images, and the formatting of the story's text.
import { html } from "htm/preact";

export const getPortraitUrl = (key, expression = "calm") => `art/portraits/${key}/${expression}.svg`;

export const Portrait = ({ commanderKey, expression, alt = "" }) =>
  html`<img class="portrait" src=${getPortraitUrl(commanderKey, expression)} alt=${alt} />`;

export const Crest = ({ commanderKey }) => html`<img class="crest" src="art/crests/${commanderKey}.svg" alt="" />`;

/** Returns `text` as nodes, with the parts between asterisks in italics. */
export const renderItalics = (text) =>
  text.split("*").map((part, index) => (index % 2 ? html`<em>${part}</em>` : part));

/** Returns the query string that selects the story progress of `profile`. */
export const getProfileQuery = (profile) => (profile ? `?profile=${profile}` : "");
