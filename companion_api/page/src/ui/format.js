export const formatCount = (count, singular, pluralForm = `${singular}s`) =>
  `${count} ${count === 1 ? singular : pluralForm}`;

export const formatSigned = (number) => (number > 0 ? `+${number}` : number < 0 ? `−${-number}` : "0");

/** Formats `value`, an ISO date or a Unix time in seconds, in the browser's locale. */
export function formatDate(value) {
  const date = new Date(typeof value === "number" ? value * 1000 : `${value}T12:00`);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { day: "numeric", month: "short", year });
}
