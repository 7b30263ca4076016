import { anyOf } from '../text/any-of';
import { countWords } from '../text/words';
import type { PageSigns } from './page-signs';

/** What a server sent, with a status of success, in place of the article. */
export type Wall = 'bot-check' | 'paywall' | 'sign-in' | 'consent' | 'needs-scripts' | 'not-found';

// A page of fewer words than these holds a notice alone, or the teaser that a paywall lets through.
const NOTICE_WORDS = 120;
const TEASER_WORDS = 450;
const ENDING_CHARACTERS = 400;

const BOT_CHECK_TITLE =
  /^(just a moment|one moment,? please|attention required|access denied|access to this page has been denied|are you (a robot|human)|robot check|security check|human verification|pardon our interruption|client challenge|ddos-guard|captcha|request (rejected|blocked)|too many requests|(403 )?forbidden)\b[\s.…!?]*($|[|–—-])/i;
const BOT_CHECK = anyOf(
  "(verify|verifying|confirm|prove|make sure|making sure) (that )?you(['’]re| are) (a |not a )?(human|robot|bot)",
  'checking (your browser|if the site connection)',
  "^(i['’]m|i am) not a robot|^are you a (robot|human)",
  '(unusual|suspicious|automated) (traffic|activity|requests) from your',
  '(complete|solve) (the|this) (captcha|security check|challenge)',
  'enable javascript and cookies to continue|press (&|and) hold',
  'you have been blocked|your (request|access|ip)[^.]{0,30} (blocked|denied)|incapsula incident',
  '人机验证|请完成安全验证|访问过于频繁|环境异常',
);

const JOIN =
  '(subscribe|register|sign[ -]?(in|up)|log[ -]?in|create (a|an|your)( free)? account|become a (member|subscriber)|upgrade|pay)';
const PAYWALL = anyOf(
  `\\b${JOIN}\\b[^.!?]{0,60} to (continue|keep|carry on|finish) reading`,
  `\\b${JOIN}\\b[^.!?]{0,60} to (read|view|access|unlock|see) (on\\b|more\\b|the (full|rest|whole|entire|complete)|this (article|story|post|report|content))`,
  `\\b${JOIN}( now| today)? (to continue|for (full|unlimited) access)`,
  `\\bto (continue|keep|carry on) reading\\b[^.!?]{0,60}\\b(${JOIN}|subscri)`,
  `\\bto (read|access|view) (the (full|rest)|this (article|story))[^.!?]{0,60}\\b(${JOIN}|subscri)`,
  '\\b(continue|keep) reading with (a|an|your) ',
  '\\bthis (article|story|post|content|page|report) is (only |exclusively )?(for|available|reserved|exclusive)[^.!?]{0,30}(subscribers|members)',
  "\\byou(['’]ve| have) (reached|used|read)[^.!?]{0,40}(free (articles?|stories)|(article|monthly) limit)",
  '^(subscribers?|members?)[ -]only\\b|^subscription required|^unlock this (article|story)',
  'preview of subscription content|^(purchase|buy|rent) (this )?(article|pdf|access)\\b|^get (full )?access to this',
  '订阅后(继续)?阅读|付费(后)?(阅读|解锁)|登录后(查看|阅读|继续)|开通会员.{0,6}(阅读|查看)',
);
const PAYWALL_HINT = /\balready (a|an) (subscriber|member)\b|\baccess through your institution\b/i;

const CONSENT = /^before you continue\b|\b(accept|agree to)\b[^.!?]{0,30}\bcookies to (continue|access|view|read)/i;
const NEEDS_SCRIPTS =
  /\b(enable|turn on|requires?|needs?)\b[^.!?]{0,20}\b(javascript|js)\b|\bjavascript is (required|disabled|not)/i;
const NOT_FOUND = anyOf(
  '(^|[|–—:-] )((error )?404( error)?|(404:? )?((page|article|file|content|story) )?not found)[.!]?($| [|–—-]|:)',
  "^(sorry|oops)?[,.! ]*(this|that|the) (page|article|story)[^.!?]{0,30}(does not|doesn['’]t|no longer|cannot be|can['’]t be|could not be) (exists?|found|available)",
  "^(sorry|oops)?[,.! ]*we (can['’]t|cannot|couldn['’]t|could not) find (that|this|the) page",
  '^(页面|网页|文章)(不存在|未找到|已删除)',
);
const SIGN_IN_TITLE = /\b(sign[ -]?in|log[ -]?in|log[ -]?on)\b|登录/i;

/**
 * An article about paywalls or captchas uses the same words as the wall itself. So a phrase counts only as a short
 * notice outside quotation marks, on a page that has little else or whose article it cuts off.
 */
export function wallOn(signs: PageSigns, article: string): Wall | undefined {
  const words = countWords(article.slice(0, 20_000));
  const notices = signs.notices.map((notice) => notice.replace(/["“][^"“”]*["”]/g, ''));
  const says = (pattern: RegExp): boolean => notices.some((notice) => pattern.test(notice));
  const headed = (pattern: RegExp): boolean => pattern.test(signs.title) || pattern.test(signs.heading);

  if (words < TEASER_WORDS) {
    if (BOT_CHECK_TITLE.test(signs.title) || (words < NOTICE_WORDS && says(BOT_CHECK))) return 'bot-check';
    if (headed(NOT_FOUND)) return 'not-found';
    if (says(PAYWALL) || (signs.markedPaid && (words < TEASER_WORDS / 2 || says(PAYWALL_HINT)))) return 'paywall';
    if (signs.asksForPassword && headed(SIGN_IN_TITLE)) return 'sign-in';
    if (headed(CONSENT)) return 'consent';
  }
  if (words < NOTICE_WORDS) {
    if (says(PAYWALL_HINT)) return 'paywall';
    if (says(CONSENT)) return 'consent';
    if (says(NEEDS_SCRIPTS) && (words < 15 || NEEDS_SCRIPTS.test(article))) return 'needs-scripts';
  }
  const ending = article.slice(-ENDING_CHARACTERS).replace(/\s+/g, ' ');
  const cutsOff = (notice: string): boolean => (signs.markedPaid || ending.includes(notice)) && PAYWALL.test(notice);
  return notices.some(cutsOff) ? 'paywall' : undefined;
}
