import { html } from './markup';

export const STYLE = html`<style>
  :root {
    color-scheme: light;
    print-color-adjust: exact;
  }
  body {
    max-width: 72rem;
    margin: 2rem auto;
    padding: 0 1.5rem;
    font:
      15px/1.45 system-ui,
      sans-serif;
    color: #1f2328;
    overflow-wrap: anywhere;
  }
  h1 {
    margin: 0;
    font-size: 1rem;
    color: #59636e;
  }
  h2 {
    margin-top: 2rem;
    padding-bottom: 0.3rem;
    border-bottom: 1px solid #d1d9e0;
    font-size: 1rem;
  }
  h2,
  h3,
  h4 {
    break-after: avoid;
  }
  header p {
    margin: 0.5rem 0;
  }

  .supported {
    --ink: #116329;
    --wash: #dafbe1;
    --line: solid;
  }
  .contradicted {
    --ink: #b3182b;
    --wash: #ffe3e0;
    --line: wavy;
  }
  .unsupported {
    --ink: #7d4e00;
    --wash: #fff1c2;
    --line: dashed;
  }
  .escalate {
    --ink: #0550ae;
    --wash: #ddf1ff;
    --line: double;
  }
  .unchecked,
  .ignored {
    --ink: #4b535d;
    --wash: #e9ecef;
    --line: dotted;
  }
  .signed {
    --ink: #6639ba;
    --wash: #f2e9ff;
    --line: solid;
  }

  mark {
    padding: 0.1em 0;
    background: var(--wash);
    color: inherit;
    text-decoration: underline 1px var(--line) var(--ink);
    text-underline-offset: 0.25em;
  }
  .legend mark {
    display: inline-block;
    margin: 0.15rem 0.3rem 0.15rem 0;
    padding: 0.25em 0.6em;
    border-radius: 4px;
  }
  .headline {
    font-size: 1.6rem;
    font-weight: 700;
    color: var(--ink);
  }
  .facts,
  figcaption {
    font-size: 0.75rem;
    color: #59636e;
  }
  .blockers {
    margin: 0.75rem 0;
    padding: 0;
    list-style: none;
  }
  .blockers a {
    font-weight: 600;
    color: var(--ink);
  }

  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
    gap: 0 2rem;
  }
  .prose {
    font:
      1.08rem/1.7 Georgia,
      serif;
  }
  .prose > * {
    margin: 0.5rem 0;
  }
  .prose h3 {
    font-size: 1.5rem;
    line-height: 1.25;
  }
  .prose blockquote {
    padding-left: 1rem;
    border-left: 3px solid #d1d9e0;
  }
  .prose li > p,
  .footnote p {
    display: inline;
  }
  .footnote,
  code,
  pre {
    font-size: 0.85rem;
    white-space: pre-wrap;
  }
  .label {
    margin-left: 0.15em;
    padding: 0 0.4em;
    border-radius: 1em;
    background: var(--ink);
    color: #fff;
    font:
      600 0.7rem system-ui,
      sans-serif;
    vertical-align: 0.5em;
    text-decoration: none;
    white-space: nowrap;
  }

  .card {
    margin: 0.5rem 0;
    padding: 0.35rem 0.75rem;
    border-left: 4px solid var(--ink);
    background: #f6f8fa;
    font-size: 0.85rem;
    break-inside: avoid;
  }
  .card:target {
    outline: 2px solid var(--ink);
  }
  .card > *,
  .card blockquote {
    margin: 0.2rem 0;
  }
  .card .title,
  .sign-off {
    font-weight: 700;
    color: var(--ink);
  }
  .card blockquote,
  .claim {
    font:
      0.92rem/1.4 Georgia,
      serif;
  }
  .card blockquote::before {
    content: '“';
  }
  .card blockquote::after {
    content: '”';
  }

  table {
    border-collapse: collapse;
  }
  .sources {
    width: 100%;
    font-size: 0.85rem;
  }
  th,
  td {
    padding: 0.25rem 0.75rem 0.25rem 0;
    border-bottom: 1px solid #d1d9e0;
    text-align: left;
    vertical-align: top;
  }
  .sources td:nth-child(odd) {
    min-width: 6em;
  }

  @media screen and (max-width: 44rem) {
    .row {
      display: block;
    }
  }
  @page {
    margin: 16mm;
  }
  @media print {
    :root {
      font-size: 13px;
    }
    body {
      margin: 0;
      padding: 0;
      font-size: 1rem;
    }
    article + article {
      break-before: page;
    }
  }
</style>`;
