import { dirname, join } from 'node:path';
import { editFix, type EditFix } from '../fixes/fix';
import { syntaxOf } from '../sources/lists/data-tree';
import { editSources, newSourcesText } from '../sources/sources-edit';
import { applyReplacements } from '../text/span';
import { load } from './load';
import type { Parts } from './parts';
import { UserError } from './user-error';

export async function initSources(parts: Parts, draftPath: string): Promise<EditFix | undefined> {
  const { claims, pointers, silence, surroundings } = await load(parts, draftPath);
  const { catalogue, request } = surroundings;
  if (silence) return undefined;
  const path = catalogue.sourcesFile ?? join(dirname(request.draftPath), 'sources.yaml');
  // The front matter may name a file that is yet to be made, and until then every key counts as lost with it.
  const isYetToBeMade = !(await parts.buffers.files.stat(path));
  const [broken] = catalogue.problems.filter(({ code }) => code === 'broken-sources');
  if (broken && !(isYetToBeMade && catalogue.sourcesFile && surroundings.permits(path))) {
    throw new UserError(`${broken.file}: ${broken.message}`);
  }
  const missing = [...claims, ...pointers].flatMap(({ basis }) =>
    basis.cited.flatMap(({ key, resolution }) =>
      resolution?.ok === false && /^(unknown-key|broken-sources)$/.test(resolution.cause)
        ? (resolution.key ?? key)
        : [],
    ),
  );
  const keys = [...new Set(missing)].sort((a, b) => (/^\d+$/.test(a) && /^\d+$/.test(b) ? Number(a) - Number(b) : 0));
  if (keys.length === 0) return undefined;

  const before = catalogue.textOf(path);
  const after =
    before === undefined
      ? newSourcesText(keys, syntaxOf(path))
      : keys.reduce(
          (text, key) => applyReplacements(text, editSources(path, text, key, {})?.replacements ?? []),
          before,
        );
  const whole = { start: 0, end: before?.length ?? 0 };
  return editFix("Add the draft's sources to the sources file", 'mend', { path, text: before }, [
    { span: whole, text: after },
  ]);
}
