import path from 'node:path';
import type { CatalogueRequest } from './catalogue';
import type { Attachment, Entry } from './entry';
import { type FileView, looseName, once } from './file-view';
import { percentDecoded } from './lists/identifiers';
import { resolveWritten, tailsOf } from './paths';

/** Finds the file that a writer means, for one check. */
export interface FileFinder {
  /** Where the path leads, and nowhere else. */
  atPath(attachment: Attachment): Promise<string | undefined>;
  /** A bibliography may come from another machine, so its paths are also tried under the source folders. */
  moved(attachment: Attachment): Promise<string | undefined>;
  /** `<key>.pdf` or the like, in the source folders. */
  namedAfter(entry: Entry): Promise<string | undefined>;
  /** As Obsidian does: by name, anywhere in the vault. */
  note(name: string): Promise<string | undefined>;
}

const KEY_ENDINGS = ['.pdf', '.docx', '.html', '.htm', '.txt', '.vtt', '.srt', '.csv', '.tsv'];
const MOST_FOLDERS_SEARCHED = 2000;

/** `noteLocations` outlives the check, so that a vault is not searched again at every edit. */
export function createFileFinder(
  request: CatalogueRequest,
  view: FileView,
  noteLocations: Map<string, string>,
): FileFinder {
  const { roots, sourceFolders = [], allowedFolders = [] } = request;
  const draftFolder = path.dirname(request.draftPath);

  const foldersFor = once(async (base) => {
    const tops = [...new Set([...sourceFolders, base, draftFolder, ...roots])];
    const below = await Promise.all(tops.map((top) => subfoldersOf(view, top)));
    return [...new Set([...tops, ...below.flat(), ...allowedFolders])];
  });
  const filesByName = once(async (base) => namesIn(view, await foldersFor(base)));
  const vault = once(async (root) => foldersUnder(view, root));
  const vaultFiles = once(async (root) => namesIn(view, await vault(root)));

  async function firstFound(candidates: string[]): Promise<string | undefined> {
    for (const candidate of new Set(candidates)) {
      const found = await view.find(candidate);
      if (found) return found;
    }
    return undefined;
  }

  return {
    atPath({ path: written, base }) {
      const spellings = [written, percentDecoded(written.replace(/[#?][^/\\]*$/, '')), written.replaceAll('\\_', '_')];
      // A link that starts with a slash starts, on a site or in a repository, from its root.
      const fromRoots = written.startsWith('/') ? roots.map((root) => path.join(root, spellings[1]!)) : [];
      return firstFound([...spellings.map((spelling) => resolveWritten(base, spelling)), ...fromRoots]);
    },

    async moved({ path: written, base }) {
      // Mendeley leaves out the first slash.
      const rooted = /^(home|Users)\//.test(written) ? [`/${written}`] : [];
      const folders = await foldersFor(base);
      const candidates: string[] = [];
      for (const tail of tailsOf(written)) {
        const first = looseName(tail.split(path.sep)[0]!);
        const holders = (await filesByName(base)).get(first)?.map((file) => path.dirname(file)) ?? [];
        candidates.push(...holders.map((folder) => path.join(folder, tail)));
      }
      for (const folder of folders) view.touched.add(path.join(folder, tailsOf(written).at(-1)!));
      return firstFound([...rooted, ...candidates]);
    },

    async namedAfter({ key, definedIn }) {
      const base = path.dirname(definedIn);
      const stems = [...new Set([key, key.replace(/[:/]/g, '_'), key.replace(/[:/]/g, '')])];
      for (const folder of await foldersFor(base)) view.touched.add(path.join(folder, `${stems.at(-1)}.pdf`));
      const known = await filesByName(base);
      const names = KEY_ENDINGS.flatMap((ending) => stems.map((stem) => looseName(stem + ending)));
      return names.map((name) => known.get(name)?.[0]).find(Boolean);
    },

    async note(name) {
      const spellings = /\.\w{1,5}$/.test(name) ? [`${name}.md`, name] : [`${name}.md`];
      const beside = [draftFolder, ...roots].flatMap((folder) => spellings.map((one) => path.join(folder, one)));
      const memoKey = `${draftFolder}\n${name}`;
      const found = await firstFound([...beside, ...(noteLocations.has(memoKey) ? [noteLocations.get(memoKey)!] : [])]);
      if (found) return found;
      for (const root of roots) {
        for (const spelling of spellings) {
          const namesakes = (await vaultFiles(root)).get(looseName(path.basename(spelling))) ?? [];
          const file = namesakes.find((one) => looseName(one).endsWith(looseName(path.join(path.sep, spelling))));
          if (file) return noteLocations.set(memoKey, file).get(memoKey);
        }
      }
      return undefined;
    },
  };
}

async function namesIn(view: FileView, folders: string[]): Promise<Map<string, string[]>> {
  const files = new Map<string, string[]>();
  const listings = await Promise.all(folders.map((folder) => view.list(folder)));
  for (const [i, names] of listings.entries()) {
    for (const name of names) {
      const namesakes = files.get(looseName(name)) ?? [];
      files.set(looseName(name), namesakes);
      namesakes.push(folders[i] + path.sep + name);
    }
  }
  return files;
}

/** Nearest first. */
async function foldersUnder(view: FileView, root: string): Promise<string[]> {
  const folders: string[] = [];
  for (let level = [root]; level.length > 0;) {
    folders.push(...level);
    const below = await Promise.all(level.map((folder) => subfoldersOf(view, folder)));
    level = below.flat().slice(0, MOST_FOLDERS_SEARCHED - folders.length);
  }
  return folders;
}

/** A name without an ending is taken for a folder, which saves asking. If it is a file, it lists as empty. */
async function subfoldersOf(view: FileView, folder: string): Promise<string[]> {
  const names = (await view.list(folder)).filter((name) => !/^\.|^node_modules$|\.[a-z][a-z\d]{0,4}$/i.test(name));
  return names
    .sort()
    .slice(0, MOST_FOLDERS_SEARCHED)
    .map((name) => path.join(folder, name));
}
