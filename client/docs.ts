import { posix } from 'node:path';
import { commands, Uri } from 'vscode';

export const OPEN_DOCS = 'citeproof.openDocs';

/** Shows a page of the manual that ships with the extension. `page` may end in an anchor. */
export async function openDocs(extensionUri: Uri, page: string): Promise<void> {
  const [name = '', fragment] = page.split('#');
  const uri = Uri.joinPath(extensionUri, 'docs', posix.basename(name)).with({ fragment });
  await commands.executeCommand('markdown.showPreviewToSide', uri);
}

export function docsCommandUri(page: Uri): Uri {
  const query = JSON.stringify([`${posix.basename(page.path)}#${page.fragment}`]);
  return Uri.from({ scheme: 'command', path: OPEN_DOCS, query });
}
