export const STYLE = `
:root { color-scheme: light dark; --paper: #f7f6f2; --card: #fff; --ink: #1c2427; --soft: #59656a; --line: #e1e0d9;
  --accent: #0b6b66; --tint: 15 140 130; --warn: #8a4b00; --warn-back: #fdf0d8; }
@media (prefers-color-scheme: dark) { :root { --paper: #14181a; --card: #1c2225; --ink: #e6e9e8; --soft: #9faaad;
  --line: #30383c; --accent: #63d1c6; --warn: #f3bd6b; --warn-back: #3a2d14; } }
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
header, main, nav div { max-width: 1240px; margin: auto; padding: 0 28px; }
header { padding-top: 40px; }
main { padding-bottom: 80px; }
.brand { color: var(--accent); font-weight: 700; margin: 0; }
h1 { font-size: 30px; line-height: 1.2; letter-spacing: -.02em; margin: 4px 0 24px; }
h2 { font-size: 20px; letter-spacing: -.01em; margin: 44px 0 2px; }
h3 { margin: 20px 0 8px; }
section, details div { scroll-margin-top: 64px; }
a { color: var(--accent); text-decoration: none; }
a:hover, p a { text-decoration: underline; }
code, .rule, .id { font-family: ui-monospace, "DejaVu Sans Mono", monospace; font-size: .88em; }
.intro { color: var(--soft); margin: 0 0 14px; }
.note, .id, small { color: var(--soft); font-size: 12.5px; font-weight: 400; }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 12px; margin: 0 0 24px; }
dl div, .scroll, .cards { background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
dl div { padding: 12px 16px; }
dt { color: var(--soft); font-size: 13px; }
dd { margin: 0; font-size: 26px; font-weight: 650; }
nav { position: sticky; top: 0; z-index: 1; background: var(--paper); border-bottom: 1px solid var(--line); }
nav div { display: flex; gap: 24px; overflow-x: auto; white-space: nowrap; }
nav a { padding: 10px 0; font-weight: 550; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-size: 13.5px; font-variant-numeric: tabular-nums; }
th, td { padding: 7px 14px; text-align: left; vertical-align: top; white-space: nowrap; max-width: 320px;
  overflow: hidden; text-overflow: ellipsis; unicode-bidi: isolate; }
th { vertical-align: bottom; font-weight: 620; }
th small { display: block; }
td { border-top: 1px solid var(--line); }
.wrap td { white-space: normal; overflow-wrap: break-word; max-width: 640px; }
.figure, .wrap .figure { text-align: right; white-space: nowrap; }
.contested, .flag:not(:empty) { background: var(--warn-back); color: var(--warn); }
.contested { text-decoration: underline dotted; text-underline-offset: 3px; }
.grid th:nth-child(n+3), .shade { text-align: center; }
.grid td:first-child { width: 20%; }
.grid td:nth-child(2) { width: 1%; }
.narrow th span { writing-mode: vertical-rl; rotate: 180deg; max-height: 160px; overflow: hidden; font-weight: 500; }
.narrow th:nth-child(n+3), .narrow .shade { padding: 8px 3px; font-size: 11px; }
.shade { border-left: 1px solid var(--card); }
.s1 { background: rgb(var(--tint) / .06); } .s2 { background: rgb(var(--tint) / .14); }
.s3 { background: rgb(var(--tint) / .24); } .s4 { background: rgb(var(--tint) / .36); }
.meter { display: inline-block; width: 72px; height: 6px; margin: 0 6px 2px 0; border-radius: 3px; background: var(--line); }
.share { display: inline-block; min-width: 3em; }
.meter i { display: block; height: 100%; border-radius: 3px; background: var(--accent); }
.claims { list-style: none; margin: 0; padding: 0; }
.claims li { padding-left: 20px; position: relative; }
.claims b { font-weight: 550; margin-right: 6px; }
.claims span { color: var(--soft); font-size: 12.5px; }
.chosen { color: var(--accent); }
.chosen::before { content: "✓"; position: absolute; left: 0; }
details + details { border-top: 1px solid var(--line); }
summary { padding: 9px 16px; cursor: pointer; }
summary > * { display: inline-block; }
summary code { width: 32%; font-weight: 650; overflow-wrap: anywhere; }
summary span { width: 18%; color: var(--soft); font-size: 13px; }
summary .flag { width: auto; padding: 0 10px; border-radius: 10px; }
details > div { padding: 0 16px 16px; }
details .scroll { margin-top: 10px; }
.chip { border: 1px solid var(--line); border-radius: 12px; padding: 2px 10px; font-size: 13px; }
.rule { overflow-wrap: anywhere; }
.rule em { color: var(--accent); font-style: normal; font-weight: 700; }
td .chip { display: inline-block; margin-bottom: 2px; padding: 0 8px; font-size: 12.5px; }
.wrap .range, .doubts td:first-child { white-space: nowrap; }
.bars { display: inline-flex; align-items: end; gap: 1px; height: 16px; margin-right: 10px; vertical-align: text-bottom; }
.bars i { width: 4px; background: var(--accent); }
.doubts td:first-child { box-shadow: inset 3px 0 var(--warn); }
.doubts td:last-child { overflow-wrap: anywhere; }
.warnings { margin: 0; padding: 14px 18px 14px 36px; border-radius: 10px; background: var(--warn-back); overflow-wrap: anywhere; }
`;
