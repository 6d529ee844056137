// A bar chart as SVG. It brings its own background, so it reads the same on a light or a dark page.
import { figure } from './report.js';

const WIDTH = 720;
const MARGIN = 20;
const TOP = 68;
const ROW = 28;
const BARS_LEFT = 200;
const LONGEST_BAR = 440;

function bar({ name, value, ours }, at, scale) {
  const top = TOP + at * ROW;
  const length = Math.round(value * scale);
  const weight = ours ? 'bold' : 'normal';
  return `  <g font-weight="${weight}">
    <text x="${BARS_LEFT - 10}" y="${top + 15}" text-anchor="end">${name}</text>
    <rect x="${BARS_LEFT}" y="${top}" width="${length}" height="20" fill="${ours ? '#0b62c4' : '#848d97'}"/>
    <text x="${BARS_LEFT + length + 8}" y="${top + 15}">${figure(value)}</text>
  </g>`;
}

/** Each of `bars` has a `name`, a `value`, and `ours` if it is to stand out. */
export function barChart(title, subtitle, bars) {
  const sorted = [...bars].sort((one, other) => one.value - other.value);
  const scale = LONGEST_BAR / sorted.at(-1).value;
  const height = TOP + sorted.length * ROW + MARGIN / 2;
  const inWords = sorted.map(({ name, value }) => `${name}: ${figure(value)}.`).join(' ');
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}"
  role="img" aria-labelledby="title values" font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">
  <title id="title">${title}</title>
  <desc id="values">${subtitle} ${inWords}</desc>
  <rect width="${WIDTH}" height="${height}" rx="8" fill="#fff"/>
  <text x="${MARGIN}" y="30" font-size="16" font-weight="bold">${title}</text>
  <text x="${MARGIN}" y="50" fill="#59636e">${subtitle}</text>
${sorted.map((each, at) => bar(each, at, scale)).join('\n')}
</svg>
`;
}
