import {
  Disposable,
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  type TreeDataProvider,
  TreeItem,
  TreeItemCollapsibleState,
  type TreeView,
  Uri,
  window,
  workspace,
} from 'vscode';
import { type ReviewItem, type Standing, STANDING_LABELS } from '../server/src/protocol';
import { describePlace } from './locations';
import type { Reviews } from './reviews';
import type { Server } from './server';

export const OPEN_ITEM = 'citeproof.openItem';
const REDRAW_MS = 200;

const ICONS: Record<Standing, [icon: string, color?: string]> = {
  contradicted: ['error', 'problemsErrorIcon.foreground'],
  rejected: ['thumbsdown', 'problemsWarningIcon.foreground'],
  unsupported: ['warning', 'problemsWarningIcon.foreground'],
  escalate: ['question', 'problemsInfoIcon.foreground'],
  unchecked: ['circle-slash', 'problemsWarningIcon.foreground'],
  finding: ['report', 'problemsErrorIcon.foreground'],
  unsigned: ['edit', 'problemsInfoIcon.foreground'],
  pending: ['ellipsis'],
  supported: ['pass', 'citeproof.supported'],
  signed: ['edit', 'citeproof.signed'],
  ignored: ['eye-closed'],
};

export type Row = ReviewItem | { standing: Standing; items: ReviewItem[] };

/** The claims of every draft in the workspace, by where they stand. */
export class ClaimsView implements TreeDataProvider<Row>, Disposable {
  private readonly emitter = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.emitter.event;
  private readonly view: TreeView<Row>;
  private readonly subscriptions: Disposable;
  private groups: Extract<Row, { items: unknown }>[] = [];
  private timer: NodeJS.Timeout | undefined;
  private workspaceChecked = false;

  constructor(
    private readonly server: Server,
    private readonly reviews: Reviews,
  ) {
    this.view = window.createTreeView('citeproof.claims', { treeDataProvider: this, canSelectMany: true });
    this.subscriptions = Disposable.from(
      this.view,
      this.emitter,
      reviews.onDidChange(() => (this.timer ??= setTimeout(() => this.redraw(), REDRAW_MS))),
      server.onDidChangeState(() => {
        if (server.stopped) this.workspaceChecked = false;
        else this.checkWorkspaceOnce();
      }),
      this.view.onDidChangeVisibility(() => this.checkWorkspaceOnce()),
    );
    this.checkWorkspaceOnce();
  }

  getChildren(row?: Row): Row[] {
    if (!row) return this.groups;
    return 'items' in row ? row.items : [];
  }

  getTreeItem(row: Row): TreeItem {
    const [icon, color] = ICONS[row.standing];
    const common = { contextValue: row.standing, iconPath: new ThemeIcon(icon, color && new ThemeColor(color)) };
    if ('items' in row) {
      const open = row.items.some(({ blocking }) => blocking);
      const state = open ? TreeItemCollapsibleState.Expanded : TreeItemCollapsibleState.Collapsed;
      const group = new TreeItem(STANDING_LABELS[row.standing], state);
      return Object.assign(group, common, { id: row.standing, description: String(row.items.length) });
    }
    const place = describePlace(row.location);
    return Object.assign(new TreeItem(row.text), {
      id: `${row.standing} ${keyOf(row)}`,
      contextValue: row.standing,
      description: place,
      tooltip: `${row.text}\n${place}`,
      command: { title: 'Show Evidence', command: OPEN_ITEM, arguments: [row] },
    });
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  /** Looking at the view is no request to spend money, so a paid judge is not asked. */
  private checkWorkspaceOnce(): void {
    if (!this.view.visible || this.workspaceChecked || this.server.paused) return;
    this.workspaceChecked = true;
    void this.server.execute('checkWorkspace', { unpaid: true });
  }

  private redraw(): void {
    this.timer = undefined;
    const reviews = this.reviews.all().sort((a, b) => a.uri.localeCompare(b.uri));
    // An included file that is open is reviewed twice.
    const items = [...new Map(reviews.flatMap(({ items }) => items).map((item) => [keyOf(item), item])).values()];
    this.groups = (Object.keys(STANDING_LABELS) as Standing[])
      .map((standing) => ({ standing, items: items.filter((item) => item.standing === standing) }))
      .filter((group) => group.items.length > 0);
    const blocking = items.filter((item) => item.blocking).length;
    const failed = reviews
      .filter(({ state }) => state === 'failed')
      .map(({ uri }) => workspace.asRelativePath(Uri.parse(uri)));
    this.view.badge = { value: blocking, tooltip: `${blocking} to deal with before publishing` };
    this.view.message = failed.length > 0 ? `Could not be checked: ${failed.join(', ')}` : undefined;
    this.emitter.fire();
  }
}

export function itemsOfRows(rows: readonly Row[]): ReviewItem[] {
  return [...new Set(rows.flatMap((row) => ('items' in row ? row.items : [row])))];
}

function keyOf({ location, id }: ReviewItem): string {
  return `${location.uri} ${id}`;
}
