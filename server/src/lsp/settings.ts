import { z } from 'zod';
import { settingsSchema } from '../engine';

/** The engine's settings, and those that only an editor has. */
export const editorSettingsSchema = settingsSchema.extend({
  checkOn: z.enum(['type', 'save', 'command']).default('type'),
  signer: z.string().trim().default(''),
});

export type EditorSettings = z.output<typeof editorSettingsSchema>;

const recordSchema = z.record(z.string(), z.unknown()).catch({});

/**
 * Later layers win. A setting that is wrong gives way to its default. Remote judges then stay off, because the
 * default of a mistyped address or budget would send text elsewhere, or spend without limit.
 */
export function readSettings(...layers: unknown[]): { settings: EditorSettings; problem?: string } {
  const given = Object.fromEntries(layers.flatMap((layer) => Object.entries(sectionOf(layer))));
  const parsed = editorSettingsSchema.safeParse(given);
  if (parsed.success) return { settings: parsed.data };

  const { issues } = parsed.error;
  const sound = Object.entries(given).filter(([name]) => !issues.some(({ path }) => path[0] === name));
  const settings = editorSettingsSchema.parse(Object.fromEntries(sound));
  const faults = issues.map(({ path, message }) => `citeproof.${path.join('.')}: ${message.replace(/\.$/, '')}.`);
  const remote = settings.judge !== 'local' || settings.escalateTo !== undefined;
  return {
    settings: { ...settings, judge: 'local', escalateTo: undefined },
    problem: `${faults.join(' ')} Until that is mended, ${remote ? 'only the local judge runs' : 'the default is used'}.`,
  };
}

/** Editors differ on whether they wrap a server's settings in its name. */
function sectionOf(layer: unknown): Record<string, unknown> {
  const record = recordSchema.parse(layer);
  return 'citeproof' in record ? recordSchema.parse(record.citeproof) : record;
}
