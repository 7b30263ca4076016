import { blankQuoted } from '../draft/quoted';
import type { Replacement } from '../text/span';

const DOUBTS = /可能|或许|也许|似乎|据称|据说|有望|或将/;
const ADVERBS = /^(?:很?可能|或许|也许|似乎)$/;
const CONNECTIVE = /^(?:(?:但是?|然而|不过|因此|所以|而且?|同时|此外|其中|目前|去年|今年|\d{4}年(?:\d{1,2}月)?)，?)?/;
const REPORTING = /^.{0,30}?(?:显示|表明|指出|发现|认为|表示)，?/;
const CHANGE = '增长|增加|上升|上涨|提高|提升|扩大|下降|下跌|减少|降低|缩短|缩小|改善|超过|达到|导致|造成';
const MANNER = '(?:已经?|并?[不未]|没有|正在|同比|环比|大幅|显著|明显|持续|进一步)*';
// Words that open a predicate and are seldom part of a noun phrase.
const PREDICATE = new RegExp(
  `(?:${MANNER}(?:(?:${CHANGE})(?:了|[到至]|(?=约?[\\d一二两三四五六七八九]))|有所|有助于|[高低]于|(?<![但还于就总只要或凡])是(?!否))|已经|将会|(?:大幅|显著|明显)(?:${CHANGE}))`,
);

/** Puts 可能 before the predicate where that is plain to see, and otherwise 或许 before the whole statement. */
export function hedgeChinese(sentence: string, sourceHedge: string | undefined): Replacement[] {
  const text = blankQuoted(sentence);
  if (DOUBTS.test(text)) return [];
  const reported = REPORTING.exec(text)?.[0].length;
  const start =
    reported !== undefined && text.length - reported > 3 ? reported : (CONNECTIVE.exec(text)?.[0].length ?? 0);
  const predicate = PREDICATE.exec(text.slice(start));
  const before = predicate ? text.slice(start, start + predicate.index) : '';
  const after = predicate ? text.slice(start + predicate.index) : '';
  // 的 soon after it would make it part of a noun phrase, and a comma would leave a second statement unhedged.
  const isPlain =
    predicate !== null &&
    !/[，；]/.test(after) &&
    !/^[^是，。]{0,10}的/.test(after) &&
    !/[使让令把被不未很更最也都还又]$/.test(before);
  const own = sourceHedge !== undefined && ADVERBS.test(sourceHedge) ? sourceHedge : undefined;
  const at = isPlain ? start + predicate.index : start;
  return [{ span: { start: at, end: at }, text: own ?? (isPlain ? '可能' : '或许') }];
}
