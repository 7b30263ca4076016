import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { decodeFile, decodeText, looksBinary } from '../../server/src/text/decode';

const WESTERN = [
  'The café’s takings rose 4% – to €2,600.',
  'A população não votou.',
  'Größe: 5 µm ± 2°',
  '“Déjà vu”',
  '£5',
  'It was -3 °C',
];
const CHINESE = ['渡轮客运量增至260万人次。', '增长了', 'GDP增长5%，CPI上涨2%。', 'The report (年度报告) says so.'];

describe('decodeText', () => {
  it.each([...WESTERN, ...CHINESE])('reads %s in each Unicode encoding with a mark', (text) => {
    for (const encoding of ['utf-8', 'utf-16le', 'utf-16be', 'utf-32le']) {
      expect(decodeFile(iconv.encode(text, encoding, { addBOM: true }))).toEqual({
        text,
        encoding,
        byteOrderMark: true,
      });
    }
    expect(decodeText(Buffer.from(text))).toBe(text);
  });

  it.each([...WESTERN, CHINESE[0]!])('reads %s in UTF-16 without a mark', (text) => {
    for (const encoding of ['utf-16le', 'utf-16be']) expect(decodeText(iconv.encode(text, encoding))).toBe(text);
  });

  it.each(WESTERN)('reads %s in Windows-1252', (text) => expect(decodeText(iconv.encode(text, 'cp1252'))).toBe(text));
  it.each(CHINESE)('reads %s in GBK', (text) => expect(decodeText(iconv.encode(text, 'gbk'))).toBe(text));

  it('reads one stray byte without garbling the UTF-8 around it', () => {
    const bytes = Buffer.concat([Buffer.from('Zoë’s café, '), Buffer.from([0xa3]), Buffer.from('5')]);
    expect(decodeText(bytes)).toBe('Zoë’s café, £5');
  });

  it('follows a declared encoding, unless the bytes are UTF-8', () => {
    expect(decodeText(iconv.encode('Паром', 'cp1251'), 'windows-1251')).toBe('Паром');
    expect(decodeText(Buffer.from('café'), 'iso-8859-1')).toBe('café');
  });

  it('tells a binary file from a log with colours', () => {
    expect(looksBinary(decodeText(Uint8Array.from({ length: 500 }, (_, i) => (i * 37) % 256)))).toBe(true);
    expect(looksBinary('\x1b[31mERROR\x1b[0m\tdisk full\r\n\f')).toBe(false);
  });
});
