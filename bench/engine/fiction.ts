const PLACES = 'harbour library market hospital museum college theatre station orchard foundry brewery'.split(' ');
const THINGS = 'visitors complaints volunteers deliveries repairs bookings inspections'.split(' ');
const TIMES = 'winter flood strike election drought festival inquiry merger storm recession census epidemic boom'.split(
  ' ',
);
const DISTRICTS = 'Aldmoor Brackwell Corbrook Dunhollow Eskmere Fallowby Gorsevale Hexley Inchfold'.split(' ');
const PLAIN = [
  'Few people outside the town hall noticed the change, and those who did had other things on their minds.',
  'The staff who keep the records say that the work is slow, and that nobody thanks them for it.',
];
const CLAIMS_IN_A_PARAGRAPH = 2;

export interface Fiction {
  draft: string;
  /** The text of each source, by its key. */
  sources: Record<string, string>;
}

/** An invented draft in which every other sentence is cited, and its sources, which hold those sentences. */
export function writeFiction(claims: number, claimsASource: number, firstNumber = 100): Fiction {
  const sources: Record<string, string> = {};
  const blocks: string[] = [];
  for (let index = 0; index < claims; index += CLAIMS_IN_A_PARAGRAPH) {
    if (index % 20 === 0) blocks.push('## More from the town');
    const sentences = Array.from({ length: Math.min(CLAIMS_IN_A_PARAGRAPH, claims - index) }, (_, step) => {
      const number = index + step;
      const key = String(1 + Math.floor(number / claimsASource));
      const claim = inventClaim(firstNumber + number);
      sources[key] = `${sources[key] ?? ''}${claim}. `;
      return `${claim} [${key}]. ${PLAIN[step]}`;
    });
    blocks.push(sentences.join(' '));
  }
  return { draft: `${blocks.join('\n\n')}\n`, sources };
}

/** The lists have lengths with no common factor, so 9,009 claims in a row all differ. Every other one has a figure. */
function inventClaim(number: number): string {
  const [place, things, time, district] = [PLACES, THINGS, TIMES, DISTRICTS].map(
    (words) => words[number % words.length],
  );
  const amount = number % 2 === 0 ? number : 'its';
  return `The ${place} in the district of ${district} recorded ${amount} ${things} by hand during the ${time} that came before the new council took office`;
}
