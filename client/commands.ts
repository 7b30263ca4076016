import { commands, Disposable, type ExtensionContext, type OutputChannel, type TextEditor, window } from 'vscode';
import { type BulkFixKind, FIXABLE_IN_BULK, type ReviewItem } from '../server/src/protocol';
import { itemsOfRows, OPEN_ITEM, type Row } from './claims-view';
import { OPEN_DOCS, openDocs } from './docs';
import { openExample } from './example';
import { setUpJudge } from './judge-setup';
import type { Keys } from './keys';
import type { Navigation } from './navigation';
import type { Reviews } from './reviews';
import type { SecondLook } from './second-look';
import type { Server } from './server';

interface Parts {
  context: ExtensionContext;
  output: OutputChannel;
  keys: Keys;
  server: Server;
  reviews: Reviews;
  navigation: Navigation;
  secondLook: SecondLook;
}

export function registerCommands({
  context,
  output,
  keys,
  server,
  reviews,
  navigation,
  secondLook,
}: Parts): Disposable {
  const inDraft = (run: (editor: TextEditor) => Promise<unknown>) => (): unknown => {
    const editor = reviews.activeEditor();
    return editor ? run(editor) : window.showInformationMessage('Open a Markdown draft first.');
  };
  const resumed = async (run: () => Promise<unknown>): Promise<unknown> => {
    if (server.paused) await server.setPaused(false);
    return run();
  };
  const onServer = (name: 'check' | 'fetch' | 'checkLinks' | 'initSources'): (() => unknown) =>
    inDraft(({ document }) => resumed(() => server.execute(name, { uri: document.uri.toString() })));

  /** From the claims view it takes the selected rows. From the palette it takes the active draft's claims. */
  const inBulk =
    (kind: BulkFixKind) =>
    (row?: Row, selection?: Row[]): unknown => {
      const fix = (items: ReviewItem[]): Promise<unknown> => {
        const claims = items
          .filter(({ standing }) => FIXABLE_IN_BULK[kind].includes(standing))
          .map(({ uri, id }) => ({ uri, id }));
        return server.execute('bulkFix', { kind, claims });
      };
      if (row) return fix(itemsOfRows(selection ?? [row]));
      return inDraft(async ({ document }) => fix((await reviews.upToDate(document))?.items ?? []))();
    };

  const handlers: Record<string, (...args: never[]) => unknown> = {
    'citeproof.check': onServer('check'),
    'citeproof.checkWorkspace': () => resumed(() => server.execute('checkWorkspace', {})),
    'citeproof.pause': () => server.setPaused(true),
    'citeproof.resume': () => server.setPaused(false),
    'citeproof.nextProblem': inDraft((editor) => navigation.nextProblem(editor)),
    'citeproof.showEvidence': inDraft((editor) => navigation.showEvidence(editor)),
    'citeproof.acceptAndNext': inDraft((editor) => navigation.acceptAndNext(editor)),
    'citeproof.correctClaims': inBulk('correct'),
    'citeproof.removeClaims': inBulk('remove'),
    'citeproof.secondLook': inDraft((editor) => secondLook.take(editor)),
    'citeproof.fetch': onServer('fetch'),
    'citeproof.checkLinks': onServer('checkLinks'),
    'citeproof.initSources': onServer('initSources'),
    'citeproof.downloadModels': () => server.execute('downloadModels', {}),
    'citeproof.setUpJudge': () => setUpJudge(server, keys),
    'citeproof.forgetKeys': async () => {
      await Promise.all([keys.forgetAll(), server.execute('forgetConsent', {})]);
      await server.restart();
      void window.showInformationMessage(
        'The stored keys are deleted, and Citeproof will ask again before it sends any text.',
      );
    },
    'citeproof.openExample': () => openExample(context),
    'citeproof.openGuide': () => openDocs(context.extensionUri, 'vs-code.md'),
    'citeproof.diagnose': () => server.execute('diagnose', {}).then(() => output.show()),
    'citeproof.showOutput': () => output.show(),
    'citeproof.restart': () => server.restart(),
    [OPEN_ITEM]: (item: ReviewItem) => navigation.open(item),
    [OPEN_DOCS]: (page: string) => openDocs(context.extensionUri, page),
  };
  return Disposable.from(
    ...Object.entries(handlers).map(([id, handler]) => commands.registerCommand(id, handler as () => unknown)),
  );
}
