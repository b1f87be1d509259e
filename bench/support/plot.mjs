// Small SVG charts of scores from 0 to 1, for the docs.
import { writeFileSync } from "node:fs";

/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLOURS = ["#d55e00", "#e69f00", "#56b4e9", "#0072b2", "#009e73"];
const [WIDTH, HEIGHT, LEFT, TOP] = [640, 190, 50, 28];
const PANEL = HEIGHT + 76;

const y = (score) => (TOP + HEIGHT * (1 - score)).toFixed(1);
const text = (x, at, words, anchor = "middle") => `<text x="${x}" y="${at}" text-anchor="${anchor}">${words}</text>`;

/** Each panel has a title, `labels` along its x axis, and `series` of one score a label. */
export function plot(name, mark, panels) {
  const names = Object.keys(panels[0].series);
  const legend = names.map((series, i) => {
    const x = LEFT + (i * WIDTH) / names.length;
    return `<rect x="${x}" y="10" width="12" height="12" fill="${colour(i, names)}"/>${text(x + 17, 21, series, "start")}`;
  });
  const drawn = panels.map((panel, i) => `<g transform="translate(0 ${30 + i * PANEL})">\n${draw(panel, mark)}\n</g>`);
  const size = `viewBox="0 0 ${LEFT + WIDTH + 20} ${30 + panels.length * PANEL}"`;
  const head = `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12">`;
  const svg = [head, '<rect width="100%" height="100%" fill="#fff"/>', ...legend, ...drawn, "</svg>\n"];
  writeFileSync(new URL(`../../docs/method/${name}.svg`, import.meta.url), svg.join("\n"));
}

function colour(i, all) {
  return COLOURS[Math.round((i * (COLOURS.length - 1)) / (all.length - 1))];
}

function draw({ title, axis = "", labels, series }, mark) {
  const step = WIDTH / labels.length;
  const x = (i) => LEFT + step * (i + 0.5);
  const grid = [0, 0.25, 0.5, 0.75, 1].map(
    (score) =>
      `<path d="M${LEFT} ${y(score)}h${WIDTH}" stroke="#ddd"/>${text(LEFT - 8, Number(y(score)) + 4, score, "end")}`,
  );
  return [
    `<text x="${LEFT}" y="16" font-weight="bold">${title}</text>`,
    ...grid,
    ...labels.map((label, i) => text(x(i), TOP + HEIGHT + 17, label)),
    text(LEFT + WIDTH / 2, TOP + HEIGHT + 34, axis),
    ...Object.values(series).map((scores, i, all) =>
      mark(scores, { x, step, at: i / all.length, share: 1 / all.length }, colour(i, all)),
    ),
  ].join("\n");
}

/** Later lines are thinner, so that equal ones stay visible. */
export function line(scores, { x, at }, stroke) {
  const points = scores.map((score, i) => `${x(i).toFixed(1)},${y(score)}`).join(" ");
  return `<polyline points="${points}" fill="none" stroke="${stroke}" stroke-width="${(6 - 6.5 * at).toFixed(1)}"/>`;
}

export function bars(scores, { x, step, at, share }, fill) {
  const bar = (score, i) =>
    `M${(x(i) + 0.8 * step * (at - 0.5)).toFixed(1)} ${y(0)}V${y(score)}h${(0.75 * step * share).toFixed(1)}V${y(0)}z`;
  return `<path d="${scores.map(bar).join("")}" fill="${fill}"/>`;
}
