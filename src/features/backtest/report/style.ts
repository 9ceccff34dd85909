export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f7f7f9, #101114); --surface: light-dark(#fff, #17181c); --sunken: light-dark(#f2f2f5, #202127);
  --line: light-dark(#e4e4ea, #2b2c34); --text: light-dark(#1b1c21, #e9e9ee); --muted: light-dark(#5d5f6b, #a2a4b0);
  --accent: light-dark(#4f46d6, #b0abff);
}
* { box-sizing: border-box; margin: 0; }
body { background: var(--page); color: var(--text); font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 1240px; margin: auto; padding: 32px 20px 64px; }
main, #tickets { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
#tickets { scroll-margin-top: 70px; }
h1 { font-size: 24px; letter-spacing: -0.01em; }
h2, h3 { font-size: 14px; }
.card > h2 { margin-bottom: 8px; }
h4 { color: var(--muted); font-size: 11px; letter-spacing: 0.05em; text-transform: uppercase; }
ul { padding-left: 18px; color: var(--muted); }
.muted, thead { color: var(--muted); }
.card { background: var(--surface); border: 1px solid var(--line); border-radius: 10px; padding: 16px 18px; }
.grid, .sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)); gap: 14px; }
.tiles { grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)); }
.figure { font-size: 32px; font-weight: 650; line-height: 1.2; }
.tiles .card:first-child .figure { color: var(--accent); }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th { font-weight: 400; text-align: left; padding: 4px 0; }
td { padding: 4px 0 4px 10px; text-align: right; white-space: nowrap; }
.bar { width: 32%; }
progress { appearance: none; display: block; width: 100%; height: 8px; border: 0; background: none; }
progress::-webkit-progress-bar { background: none; }
progress::-webkit-progress-value { background: var(--accent); border-radius: 4px; }
progress::-moz-progress-bar { background: var(--accent); border-radius: 4px; }
.scroll { max-height: 240px; overflow: auto; }
.controls, .heading { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
.controls { position: sticky; top: 0; padding: 12px 0; background: var(--page); }
.controls h2 { font-size: 18px; }
.controls h2, .heading h3 { margin-right: auto; }
input, select, button { font: inherit; color: inherit; background: var(--surface); border: 1px solid var(--line); border-radius: 7px; padding: 6px 10px; }
button:disabled { opacity: 0.5; }
.sides { margin-top: 12px; gap: 20px; }
.sides > div { display: grid; align-content: start; gap: 6px; }
.text { white-space: pre-wrap; max-height: 320px; overflow: auto; background: var(--sunken); border-radius: 7px; padding: 10px 12px; unicode-bidi: plaintext; }
.action { color: var(--accent); font-weight: 600; }
.tag { font-size: 12px; padding: 1px 9px; border-radius: 99px; background: var(--sunken); color: var(--muted); }
.good { background: light-dark(#e2f5ea, #152f22); color: light-dark(#14663c, #6fd69d); }
.warn { background: light-dark(#fdf2dc, #332812); color: light-dark(#7d4b00, #f2bd62); }
.bad { background: light-dark(#fdeaea, #3a1b1c); color: light-dark(#ad2122, #ff9d97); }
`;
