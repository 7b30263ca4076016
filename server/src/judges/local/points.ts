import { capitalise } from '../../draft/letter-case';
import { readAttribution } from '../../text/attribution';
import { applyReplacements } from '../../text/span';
import { contentWords } from '../../text/words';
import type { JudgedSource, JudgeRequest } from '../judge';
import { splitIntoParts } from './parts';

// These tie a sentence to the draft around it, which its source knows nothing of.
const CONNECTIVE =
  /^(?:however|moreover|furthermore|likewise|similarly|meanwhile|nevertheless|nonetheless|still|yet|also|additionally|indeed|finally|first|second|third|notably|importantly|interestingly|in (?:addition|fact|contrast|particular)|by contrast|for (?:example|instance)|on the other hand), (?=\S)|^(?:but|and|yet) (?=\S)/i;

/** One thing that must be supported, in each wording that the model may be shown. */
export interface Point {
  phrasings: [string, ...string[]];
  /** As the writer put it, for a message. */
  words: string;
}

export interface Points {
  whole: Point;
  /** None for a simple claim. */
  parts: Point[];
  figuresAgree: boolean;
}

/** Each point is also phrased with the source's own figures, where they agree, so that the model need not count. */
export async function pointsOf(request: JudgeRequest): Promise<Points> {
  const { claim, arithmetic } = request;
  const statement = claim.standalone ?? claim.text;
  const plain = withoutFraming(statement, request);
  const restated = withoutFraming(applyReplacements(statement, arithmetic?.restatements ?? []), request);
  const parts = await splitIntoParts(plain);
  const restatedParts = restated === plain ? parts : await splitIntoParts(restated);
  const alike = restatedParts.length === parts.length ? restatedParts : parts;
  return {
    whole: { phrasings: distinct(plain, restated), words: claim.text },
    parts: parts.map((part, i) => ({ phrasings: distinct(part.statement, alike[i]!.statement), words: part.words })),
    figuresAgree: arithmetic?.outcome === 'agree',
  };
}

/** A source rarely says "this report finds". Anybody else who is credited has to be found in the passage. */
function withoutFraming(sentence: string, { sources }: JudgeRequest): string {
  const statement = CONNECTIVE.test(sentence) ? capitalise(sentence.replace(CONNECTIVE, '')) : sentence;
  const attribution = readAttribution(statement);
  if (!attribution) return statement;
  const who = contentWords(attribution.who);
  const isMaker = (source: JudgedSource): boolean => {
    const makers = new Set(contentWords([...(source.authors ?? []), source.publisher].join(' ')));
    return who.length > 0 && who.every((word) => makers.has(word));
  };
  return attribution.isTheWork || sources.every(isMaker) ? attribution.what : statement;
}

function distinct(first: string, second: string): Point['phrasings'] {
  return first === second ? [first] : [first, second];
}
