import { markupText } from '../escape.js';

const STYLE = `
:root{color-scheme:light dark;--ink:light-dark(#1b2430,#e6ecf4);--soft:light-dark(#566377,#9dabbf);
--rule:light-dark(#dbe1ea,#2e3a4d);--link:light-dark(#0b62a4,#7cc7f2)}
body{font:15px/1.5 system-ui,sans-serif;color:var(--ink);background:light-dark(#f8fafc,#0f141c);margin:0;padding:1.25rem min(2rem,3.5vw) 3rem}
main{display:flex;flex-direction:column;gap:1rem;max-width:1500px;margin:auto}
h1{font-size:1.35rem;margin:0;overflow-wrap:anywhere}h2{font-size:1.1rem;margin:.6rem 0 -.5rem}p{margin:.3rem 0}
header p{font-size:1.15rem}a{color:var(--link)}
dl{display:grid;grid-template-columns:max-content 1fr;gap:0 1rem;margin:0}dt{color:var(--soft)}dd{margin:0;overflow-wrap:anywhere}
figure{margin:0;border-radius:10px;overflow:hidden;color:#e6ecf4;background:#161d28;font-size:13px;border:1px solid #2e3a4d;print-color-adjust:exact}
.toolbar{display:flex;flex-wrap:wrap;gap:6px;align-items:center;padding:6px 12px}.toolbar label{margin-right:8px}.toolbar div{display:flex;gap:6px;margin-left:auto}
.map{display:flex;overflow:auto;max-height:56vh;background:#0f141c;cursor:grab;user-select:none}
.map>div{position:relative;flex:none;margin:auto}.map>svg,.map>div>svg{display:block}.map>div>svg{width:100%}
.actors,.counts{position:absolute;inset:0;pointer-events:none}.actors{will-change:transform}.counts g{pointer-events:auto}
figcaption{display:flex;flex-wrap:wrap;gap:2px 14px;padding:6px 12px;color:#9dabbf}
figcaption span{display:inline-flex;gap:5px;align-items:center}figcaption svg{width:20px;height:20px}
.map>svg{flex:none}table{display:block;overflow-x:auto;border-collapse:collapse}tbody{display:table;width:100%}
th,td{text-align:left;vertical-align:baseline;padding:.4rem .7rem .4rem 0;border-bottom:1px solid var(--rule)}
th{color:var(--soft);font-size:.8rem;vertical-align:bottom}td a{overflow-wrap:anywhere}td:has(a){min-width:11em}td.long{min-width:14em}td:has(button){white-space:nowrap;text-align:right;padding-right:0}
table button{font:inherit;color:var(--link);background:none;cursor:pointer;border:1px solid var(--rule);border-radius:6px;padding:.05rem .6rem}
th button{color:inherit;border:0;padding:0;text-align:left}th button::after{content:"↕";opacity:.5}
[aria-sort=ascending] button::after{content:"↑";opacity:1}[aria-sort=descending] button::after{content:"↓";opacity:1}
table:has(th:nth-child(12)) th{font-size:.72rem;font-weight:400}table:has(th:nth-child(12)) :is(th,td){padding-right:.45rem}
.cards tbody{display:block}.cards tr{display:flex;flex-wrap:wrap;gap:.15rem .9rem;align-items:baseline;padding:.5rem 0;border-bottom:1px solid var(--rule)}
.cards :is(th,td){padding:0;border:0;min-width:0;overflow-wrap:anywhere}.cards :is(th,td):empty{display:none}.cards td.long{width:100%;min-width:0}.cards td:has(button){margin-left:auto}
.cards td[data-label]::before{content:attr(data-label) " ";color:var(--soft);font-size:.8rem}
.curve{width:100%;max-width:480px;color:var(--link)}.curve text{fill:var(--soft)}.curve [data-cell]{cursor:pointer}
.status{color:#10151d;background:#f2c14e;border-radius:1em;padding:.1em .6em;font-size:.85em;font-weight:600;white-space:nowrap}
.status[data-is=reachable],.status[data-is=met]{background:#5fdcb6}.status[data-is=info]{background:#8fcdf2}
.status[data-is=unreachable],.status[data-is=error],.status[data-is=broken]{background:#ff9470}
@media print{.toolbar,.timeline,td button{display:none}.map{max-height:none}.map>div{width:100%!important}}`;

const policy = (scripts: string) =>
  `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'${scripts}">`;

/** A page up to its content. It loads nothing, and runs no script until `withScript` gives it one. */
export function pageStart(title: string): string {
  return `<!doctype html>
<html lang="en" data-format="foothold-page" data-version="1">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${policy('')}
<title>${markupText(title)} · Foothold</title>
<style>${STYLE}</style>
<main>
`;
}

export const PAGE_END = '</main>\n</html>\n';

/** A script in the page, with the Base64 of its SHA-256, or in a file beside it, by its path from the page. */
export type PageScript = { readonly code: string; readonly hash: string } | { readonly path: string };

/** Lets a page, or the start of one, run one script and no other. */
export function withScript(page: string, script: PageScript): string {
  if ('path' in script) {
    const tag = `<script defer src="${markupText(script.path)}"></script>`;
    return page.replace(policy(''), () => `${policy("; script-src 'self' file:")}\n${tag}`);
  }
  return page
    .replace(policy(''), policy(`; script-src 'sha256-${script.hash}'`))
    .replace(PAGE_END, () => `</main>\n<script>${script.code}</script>\n</html>\n`);
}

/** Adds a line of markup to the foot of a page. */
export function withFooter(page: string, markup: string): string {
  return page.replace(PAGE_END, () => `<p>${markup}</p>\n${PAGE_END}`);
}

/** A verdict or a severity, as a word on its colour. */
export function statusBadge(status: string): string {
  return `<span class="status" data-is="${markupText(status)}">${markupText(status)}</span>`;
}

/** A link to a file by its path from the page, with `/` between folders. */
export function linkTo(path: string, text: string): string {
  return `<a href="${markupText(path.split('/').map(encodeURIComponent).join('/'))}">${markupText(text)}</a>`;
}

export function tableStart(headings: readonly string[]): string {
  return `<table>\n<tr>${headings.map((heading) => `<th>${markupText(heading)}</th>`).join('')}</tr>\n`;
}

/** The cells must be markup already. */
export function tableRow(cells: readonly string[]): string {
  return `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>\n`;
}
