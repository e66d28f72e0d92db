// Writes the address at which the lesson "Any cards" explains a coup.

/**
 * The address names the table, unless that is the default one.
 * @param {string[]} cards
 * @param {string} table
 * @param {Api.Rules} rules
 */
export function handLink(cards, table, rules) {
  const place = table === rules.tables[0].name ? "" : `/${encodeURIComponent(table)}`;
  return `#/hand/${cards.join("-")}${place}`;
}
