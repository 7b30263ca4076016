/** What passes between the extension and the evidence panel's page. The page runs in a browser, so this imports nothing. */

/** Extension to page. `serial` changes whenever the page does. */
export interface DrawMessage {
  serial: number;
  page: Page;
}

/** Page to extension. A choice names the page that it was made on, and is dropped if another has replaced it. */
export type PageMessage = { type: 'ready' | 'next' } | (Choice & { serial: number; reason: string });

/** `index` counts the item's fixes, or its passages. */
export interface Choice {
  type: 'fix' | 'source';
  index: number;
}

export interface Page {
  /** The state of the whole draft. */
  headline: string;
  hasNext: boolean;
  /** What a second look asks of the item. */
  question?: string;
  item?: PageItem;
}

export interface PageItem {
  id: string;
  /** It is a class in media/panel.css. */
  standing: string;
  label: string;
  /** "draft.md:12" */
  place: string;
  text: string;
  reasons: string[];
  record: string[];
  passages: { label: string; before: string; quote: string; after: string; opens: boolean }[];
  fixes: PageFix[];
}

export interface PageFix {
  index: number;
  title: string;
  /** A sign-off or a rejection takes a reason. It stands apart from the other fixes, with revoking. */
  kind: 'mend' | 'decide' | 'revoke';
}
