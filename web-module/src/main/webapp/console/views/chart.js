/** @file Commands over time, as totals, stacked bars and a table of the same numbers. */

import { fill, h } from "../dom.js";
import { number } from "../format.js";
import { time } from "../ui/parts.js";
import { table } from "../ui/table.js";

/** @import {Counts} from "../types.js" */

/** @type {{name: string, meaning: string, of: (counts: Counts) => number}[]} */
const SERIES = [
  { name: "Executed", meaning: "Took effect", of: (counts) => counts.executed },
  { name: "Replayed", meaning: "Got the stored answer", of: (counts) => counts.replayed },
  { name: "Refused", meaning: "Key reused or still in use", of: (counts) => counts.mismatched + counts.inFlight },
  { name: "Failed", meaning: "Ended in an error", of: (counts) => counts.failed },
];

const GRID_STEPS = 4;
const ROUND = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8];
const BARS_PER_TICK = 6;

const sum = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b, 0);
const totalOf = (/** @type {Counts} */ counts) => sum(SERIES.map((series) => series.of(counts)));

/**
 * @param {Intl.DateTimeFormatOptions} ticks how the time axis is labelled
 * @returns {(buckets: Counts[]) => HTMLElement[]} draws the chart; its table stays open from one call to the next
 */
export function commandChart(ticks) {
  const clock = new Intl.DateTimeFormat([], { ...ticks, hourCycle: "h23" });
  const numbers = h("div");
  const details = h("details", { class: "numbers" }, h("summary", {}, "Show as a table"), numbers);
  return (buckets) => {
    const totals = SERIES.map((series) => sum(buckets.map(series.of)));
    const busy = buckets.filter(totalOf).reverse();
    const columns = SERIES.map(({ name, of }) => ({
      title: name,
      style: "number",
      cell: (/** @type {Counts} */ counts) => number(of(counts)),
    }));
    fill(numbers, table([{ title: "From", cell: (counts) => time(counts.start) }, ...columns], busy));
    details.hidden = busy.length === 0;
    return [legend(totals), plot(buckets, totals, clock), details];
  };
}

/** @param {number[]} totals */
function legend(totals) {
  const entries = SERIES.map(({ name, meaning }, index) =>
    h(
      "div",
      { class: name.toLowerCase() },
      h("dt", {}, name),
      h("dd", {}, h("strong", {}, number(totals[index])), h("small", {}, meaning)),
    ),
  );
  return h("dl", { class: "legend" }, entries);
}

/**
 * @param {Counts[]} buckets
 * @param {number[]} totals
 * @param {Intl.DateTimeFormat} clock
 */
function plot(buckets, totals, clock) {
  const most = Math.max(...buckets.map(totalOf));
  const step = roundUp(most / GRID_STEPS);
  const compact = new Intl.NumberFormat([], { notation: "compact" });
  const grid = Array.from({ length: GRID_STEPS + 1 }, (_, line) =>
    h("div", {}, h("span", {}, compact.format((GRID_STEPS - line) * step))),
  );
  const bars = buckets.map((counts, index) => {
    const start = clock.format(new Date(counts.start));
    const labelled = (buckets.length - index) % BARS_PER_TICK === BARS_PER_TICK / 2;
    return h(
      "div",
      { class: "bar", title: `${start}: ${describe(SERIES.map((series) => series.of(counts)))}` },
      SERIES.map(({ name, of }) => of(counts) > 0 && segment(name, of(counts) / (step * GRID_STEPS))),
      labelled && h("span", { class: "tick" }, start),
    );
  });
  return h(
    "div",
    { class: "plot", role: "img", "aria-label": `Bar chart of commands over time. In all: ${describe(totals)}.` },
    h("div", { class: "grid" }, grid),
    h("div", { class: "bars" }, bars),
    most === 0 && h("p", {}, "No commands in this period"),
  );
}

/**
 * @param {string} series
 * @param {number} share of the plot's height
 */
function segment(series, share) {
  const element = h("i", { class: series.toLowerCase() });
  // The content security policy forbids the style attribute, but not this.
  element.style.height = `${share * 100}%`;
  return element;
}

/** @param {number[]} values one for each series */
const describe = (values) =>
  SERIES.map(({ name }, index) => `${number(values[index])} ${name.toLowerCase()}`).join(", ");

/**
 * The least round whole number that is not below the value.
 *
 * @param {number} value
 */
function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return unit * (ROUND.find((factor) => factor * unit >= value && Number.isInteger(factor * unit)) ?? 10);
}
