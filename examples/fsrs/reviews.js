// Converts a review log to the items that FSRS trains on.
import * as eg from '../../dist/index.js';

/**
 * @typedef {object} Item A review at least a day after the card's previous one, with the card's earlier reviews.
 * @property {number[]} days For each earlier review, the days since the one before it.
 * @property {number[]} grades
 * @property {number} asked The days since the last of the earlier reviews.
 * @property {boolean} recalled
 */

const [HOUR, DAY] = [3600_000, 86_400_000];

/** Returns a function that maps a timestamp to the learner's day number. */
function calendar(/** @type {string | undefined} */ timeZone, /** @type {number} */ dayStartHour) {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  return (/** @type {number} */ time) => {
    const [, sign, hours = 0, minutes = 0] = format.format(time).match(/GMT([+-])(\d+):(\d+)/) ?? [];
    const offset = (sign === '-' ? -HOUR : HOUR) * (Number(hours) + Number(minutes) / 60);
    return Math.floor((time + offset - dayStartHour * HOUR) / DAY);
  };
}

/**
 * Reads a CSV file with the columns card_id, review_time and review_rating. Returns its items in time order.
 * @param {Uint8Array | Blob} file
 * @param {{ timeZone?: string, dayStartHour?: number }} [learner] The time zone defaults to this device's.
 * @returns {Promise<Item[]>}
 */
export async function readItems(file, { timeZone, dayStartHour = 4 } = {}) {
  const table = await eg.io.readTable(file);
  const [cards, grades, written] = [table.text('card_id'), table.numbers('review_rating'), table.text('review_time')];
  // Accept only timestamps and ISO dates. A spreadsheet may rewrite dates with an ambiguous order of day and month.
  const times = table.isNumeric('review_time')
    ? table.numbers('review_time')
    : written.map((text) => (/^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text) : Number.NaN));
  const reviews = cards.map((card, i) => {
    const [grade = Number.NaN, time = Number.NaN] = [grades[i], times[i]];
    const refuse = (/** @type {string} */ why) => new Error(`row ${table.fileRow(i)}: ${why}`);
    if (!card || /^[\d.,]+e\+\d+$/i.test(card)) throw refuse('its card_id is missing, or a spreadsheet has rounded it');
    if (![0, 1, 2, 3, 4].includes(grade)) throw refuse('its review_rating is not from 1 to 4');
    if (!(time > 1e11)) throw refuse(`"${written[i]}" is neither in ISO 8601 nor in milliseconds since 1970`);
    return { card, grade, time };
  });
  table.dispose();

  const dayOf = calendar(timeZone, dayStartHour);
  /** @type {Map<string, { days: number[], grades: number[], last: number }>} */
  const histories = new Map();
  /** @type {Item[]} */
  const items = [];
  // A rating of 0 means that the card was rescheduled by hand.
  for (const { card, grade, time } of reviews.filter(({ grade }) => grade > 0).sort((a, b) => a.time - b.time)) {
    const day = dayOf(time);
    const { days, grades, last } = histories.get(card) ?? { days: [], grades: [], last: day };
    if (day > last) items.push({ days, grades, asked: day - last, recalled: grade > 1 });
    histories.set(card, { days: [...days, Math.max(day - last, 0)], grades: [...grades, grade], last: day });
  }
  return items;
}
