import type { Endpoint } from './endpoint';
import { RemoteError } from './remote-error';
import type { RemoteHost } from './remote-judge';

export interface ApiKey {
  value: string;
  /** Where the user keeps it, as it reads inside a sentence. */
  label: string;
}

/** Shorter keys are placeholders for a server on the user's own machine, and would match ordinary words. */
const SHORTEST_SECRET = 8;

/** `undefined` if the service is to be called without one. */
export function findKey({ service }: Endpoint, host: Pick<RemoteHost, 'key'>): ApiKey | undefined {
  for (const name of service.keyNames) {
    const value = host.key(name)?.trim();
    if (!value) continue;
    const label = URL.canParse(name) ? 'the stored key' : `the key (${name})`;
    if (/^[!-~]+$/.test(value)) return { value, label };
    throw new RemoteError('bad-key', `A space or a stray character is in ${label}. Copy it again.`);
  }
  if (service.needsKey) throw keyWanted(service);
  return undefined;
}

export function keyWanted({ label, keyNames }: Endpoint['service']): RemoteError {
  const variable = keyNames.find((name) => !URL.canParse(name));
  const mend = variable ? `Set ${variable}, or set up the judge in the editor.` : 'Choose its keyed address.';
  return new RemoteError('bad-key', `A key is needed for ${label}. ${mend}`, true);
}

/** Takes the key out of a reply, however its JSON spells it. */
export function redactReply(text: string, key: ApiKey | undefined): string {
  if (!key || key.value.length < SHORTEST_SECRET) return text;
  const spellings = Array.from(key.value, (character) => {
    const hex = character.charCodeAt(0).toString(16);
    return String.raw`(?:\\{0,3}\x${hex}|\\{1,2}u00${hex}|%${hex})`;
  });
  return text.replace(new RegExp(spellings.join(''), 'gi'), '[key]');
}

/** For words of the service's that are shown to the user: a short key goes too, and so does one that is half masked. */
export function redactMessage(text: string, key: ApiKey | undefined): string {
  if (!key) return text;
  const opening = key.value.slice(0, SHORTEST_SECRET);
  const showsKey = (word: string): boolean =>
    word.includes('***') || (opening.length > 3 ? word.includes(opening) : word === opening);
  return redactReply(text, key).replace(/[^\s"'(),]+/g, (word) => (showsKey(word) ? '[key]' : word));
}
