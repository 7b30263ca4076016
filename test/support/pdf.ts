/** Text in Helvetica, placed from the top left corner of a Letter page. */
export interface PlacedText {
  text: string;
  x?: number;
  y: number;
  size?: number;
}

/** A PDF that draws each page's texts in the order given. `catalog` is added to its catalog, for page labels. */
export function pdfOf(pages: PlacedText[][], catalog = '') {
  const draw = ({ text, x = 72, y, size = 10 }: PlacedText) =>
    `BT /F ${size} Tf ${x} ${792 - y} Td (${text.replace(/[\\()]/g, '\\$&')}) Tj ET`;
  const font = '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>';
  return pdfOfStreams(
    pages.map((texts) => texts.map(draw).join('\n')),
    font,
    catalog,
  );
}

/** A PDF with a content stream for each page, in which `/F` is the font. */
export function pdfOfStreams(streams: string[], font: string, catalog = '') {
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    `<< /Type /Pages /Count ${streams.length} /Kids [${streams.map((_, i) => `${4 + 2 * i} 0 R`).join(' ')}] >>`,
    font,
    ...streams.flatMap((stream, i) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * i} 0 R >>`,
      `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    ]),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [i, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, 'latin1');
}

/** Lines set one below the other. */
export function linesFrom(y: number, lines: string[], x = 72): PlacedText[] {
  return lines.map((text, i) => ({ text, x, y: y + 12 * i }));
}
