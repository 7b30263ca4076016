import { expect, it } from 'vitest';
import { isEnglish } from '../../server/src/text/language';

it.each([
  'The pier reopens in May.',
  'Fares: Los Angeles 12, La Paz 9',
  'TNF-α binds IL-1β.',
  'The café in São Paulo is called 茶馆.',
  'Le Monde reported the de facto ban.',
])('reads as English: %s', (text) => expect(isEnglish(text)).toBe(true));

it.each([
  '新码头五月开放。',
  'GDP增长了5%。',
  'Le conseil a approuvé la construction du pont.',
  'Der Rat hat die neue Brücke genehmigt.',
  'El puente fue aprobado por el consejo.',
  'Совет одобрил новый мост.',
])('reads as another language: %s', (text) => expect(isEnglish(text)).toBe(false));
