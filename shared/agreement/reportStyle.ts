export const REPORT_STYLE = `
@page { margin: 16mm; }
html { color: #1e2128; background: #fff; font: 14px/1.5 system-ui, sans-serif; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
main { max-width: 62rem; margin: 2.5rem auto; padding: 0 1.5rem; }
h1 { font-size: 1.7rem; margin: 0; }
h2 { font-size: 1.25rem; margin: 2.4rem 0 .6rem; padding-bottom: .3rem; border-bottom: 2px solid #14635b; }
h3 { font-size: 1rem; margin: 1.6rem 0 .2rem; }
h2, h3, h3 + p { break-after: avoid; }
p { margin: .2rem 0 .5rem; }
.note, small { color: #5b616d; }
.methods { font: 1.1rem/1.6 Charter, Georgia, serif; }
.findings { list-style: none; padding: 0; }
.findings li { margin: .35rem 0; padding-left: .7rem; border-left: 3px solid #b9bcc4; }
.findings .tone-good { border-color: #14635b; }
.findings .tone-act { border-color: #c2410c; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
tr, .matrix { break-inside: avoid; }
th, td { text-align: left; padding: .25rem .7rem .25rem 0; border-bottom: 1px solid #e3e1da; }
thead th { color: #5b616d; font-size: .85rem; }
tbody th { font-weight: 500; }
.figure { white-space: nowrap; }
mark { background: #fde4d3; font-weight: 600; padding: 0 .2rem; }
.bar { width: 6rem; height: .9rem; margin-right: .7rem; vertical-align: middle; overflow: visible; fill: #14635b; }
.bar line { stroke: #14635b; stroke-width: 1.5; }
.bar .mark { stroke: #b9bcc4; stroke-width: 1; }
.matrix { width: auto; }
.matrix th, .matrix td { min-width: 2.4rem; padding: .3rem; text-align: center; border: 1px solid #e3e1da; }
.same { background: rgb(20 99 91 / var(--fill)); }
.apart { background: rgb(194 65 12 / var(--fill)); }
@media print { html { font-size: 10.5px; } main { margin: 0; padding: 0; max-width: none; } }
`;
