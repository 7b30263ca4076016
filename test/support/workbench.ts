import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import { type CodeServer, type CodeServerOptions, startCodeServer } from './code-server';
import { findProgram } from './prerequisites';

const PATIENCE_MS = Number(process.env.VSCODE_TIMEOUT_MS ?? 120_000);
const RESULTS = 'test-results/vscode';

export interface WorkbenchOptions extends Omit<CodeServerOptions, 'home'> {
  /** Folders to copy into the workspace, by the path that they get there. */
  copy?: Record<string, string>;
  files?: Record<string, string>;
  open: string;
}

/** A real VS Code with the packaged extension, used as a writer uses it: by keys, the mouse and what is on screen. */
export class Workbench {
  /** Addresses outside VS Code that the page asked for. They are refused. */
  readonly outsideRequests: string[] = [];

  private constructor(
    readonly page: Page,
    readonly folder: string,
    readonly server: CodeServer,
    private readonly browser: Browser,
  ) {}

  static async start(options: WorkbenchOptions) {
    const home = await fs.mkdtemp(path.join(os.tmpdir(), 'citeproof-vscode-'));
    const folder = path.join(home, 'desk');
    await fs.mkdir(folder);
    for (const [name, from] of Object.entries(options.copy ?? {}))
      await fs.cp(from, path.join(folder, name), { recursive: true });
    for (const [name, text] of Object.entries(options.files ?? {})) {
      await fs.mkdir(path.dirname(path.join(folder, name)), { recursive: true });
      await fs.writeFile(path.join(folder, name), text);
    }

    const env = { CITEPROOF_CACHE_DIR: path.join(home, 'cache'), ...options.env };
    const server = await startCodeServer({ ...options, home, env });
    try {
      const executablePath = findProgram('chromium');
      const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
      const page = await browser.newPage({ viewport: { width: 1360, height: 760 } });
      const workbench = new Workbench(page, folder, server, browser);
      await workbench.load(options.open);
      return workbench;
    } catch (error) {
      await server.stop();
      throw error;
    }
  }

  private async load(file: string) {
    const { origin } = this.server;
    this.page.setDefaultTimeout(PATIENCE_MS);
    // A webview's resources have a made-up host, which VS Code's service worker answers from `origin`.
    await this.page.route(
      (url) => url.origin !== origin && !url.hostname.endsWith('.vscode-resource.vscode-cdn.net'),
      (route) => {
        this.outsideRequests.push(route.request().url());
        return route.abort();
      },
    );
    const payload = [['openFile', `vscode-remote://${new URL(origin).host}${path.join(this.folder, file)}`]];
    const query = new URLSearchParams({ folder: this.folder, payload: JSON.stringify(payload) });
    await this.page.goto(`${origin}/?${query.toString()}`);
  }

  get statusBar() {
    return this.page.locator('.statusbar-item[id="citeproof.citeproof.status"]');
  }

  get panel() {
    return this.page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  squiggles(severity: 'error' | 'warning' | 'info') {
    return this.page.locator(`.editor-instance .squiggly-${severity}`);
  }

  claimRow(text: string | RegExp) {
    return this.page.locator('.sidebar .monaco-list-row', { hasText: text });
  }

  notification(text: string | RegExp) {
    return this.page.locator('.notification-toast', { hasText: text });
  }

  lineWith(words: string) {
    return this.page.locator('.editor-instance .view-line', { hasText: words });
  }

  /** The signs drawn after claims, from the top. */
  marks() {
    return this.page.locator('.editor-instance .view-line span span').evaluateAll((spans) =>
      spans
        .map((span) => ({ top: span.getBoundingClientRect().top, sign: getComputedStyle(span, '::after').content }))
        .filter(({ sign }) => sign !== 'none')
        .sort((a, b) => a.top - b.top)
        .map(({ sign }) => sign.replaceAll('"', '')),
    );
  }

  async colourOf(words: string) {
    const point = await this.pointAt(words);
    return this.page.evaluate(([x, y]) => getComputedStyle(document.elementFromPoint(x!, y!)!).color, point);
  }

  async cursorIsAt(place: string) {
    await this.page.locator('.statusbar-item[id="status.editor.selection"]', { hasText: place }).waitFor();
  }

  /** It unfolds the groups, and needs a window so tall that the list draws every row. */
  async claimsByStatus() {
    const size = this.page.viewportSize()!;
    await this.page.setViewportSize({ ...size, height: 1400 });
    const folded = this.page.locator('.sidebar .monaco-list-row[aria-expanded="false"]');
    if ((await folded.count()) > 0)
      await folded
        .first()
        .click({ timeout: 5000 })
        .catch(() => undefined);
    await this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    const rows = await this.page.locator('.sidebar .monaco-list-row').evaluateAll((elements) =>
      elements
        .toSorted((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((row) => ({
          isGroup: row.ariaLevel === '1',
          label: row.querySelector('.label-name')?.textContent ?? '',
        })),
    );
    await this.page.setViewportSize(size);
    const groups: Record<string, string[]> = {};
    let group: string[] = [];
    for (const { isGroup, label } of rows) {
      if (isGroup) group = groups[label] = [];
      else group.push(label);
    }
    return groups;
  }

  async tabTo(control: Locator) {
    await control.waitFor();
    for (let presses = 0; presses < 60; presses++) {
      if (await control.evaluate((element) => document.hasFocus() && document.activeElement === element)) return;
      await this.page.keyboard.press(
        await control.evaluate((element) => {
          const { activeElement } = document;
          return activeElement && element.compareDocumentPosition(activeElement) & Node.DOCUMENT_POSITION_FOLLOWING
            ? 'Shift+Tab'
            : 'Tab';
        }),
      );
    }
    throw new Error('The keyboard does not reach this control.');
  }

  /** By the setting, because the picker closes if a webview takes the focus while it opens. */
  chooseTheme(name: string) {
    return this.write('.vscode/settings.json', JSON.stringify({ 'workbench.colorTheme': name }));
  }

  async statusIs(text: string | RegExp) {
    await this.statusBar.filter({ hasText: text }).waitFor();
  }

  /** What the status bar says once the check has ended. A test then asserts on it, and never waits for a verdict. */
  async settledStatus() {
    const text = await this.statusBar.filter({ visible: true, hasText: /Citeproof: (?!checking)/ }).innerText();
    return text.replace('Citeproof:', '').trim();
  }

  /** The middle of the first of `words` on screen. They must stand on one line. */
  private async pointAt(words: string): Promise<[number, number]> {
    const point = await this.page.waitForFunction((wanted) => {
      for (const line of document.querySelectorAll('.editor-instance .view-line')) {
        let offset = line.textContent.replaceAll('\u00a0', ' ').indexOf(wanted);
        const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
        for (let node = walker.nextNode(); offset >= 0 && node; node = walker.nextNode()) {
          const { length } = node as Text;
          if (offset >= length) {
            offset -= length;
            continue;
          }
          const range = document.createRange();
          range.setStart(node, offset);
          range.setEnd(node, Math.min(length, offset + wanted.length));
          const box = range.getBoundingClientRect();
          return [box.x + box.width / 2, box.y + box.height / 2];
        }
      }
      return undefined;
    }, words);
    return (await point.jsonValue()) as [number, number];
  }

  async clickOn(words: string) {
    await this.page.mouse.click(...(await this.pointAt(words)));
  }

  /** Returns the hover's text, once it holds `expected`. */
  async hoverOver(words: string, expected: string | RegExp) {
    await this.page.mouse.move(...(await this.pointAt(words)), { steps: 4 });
    const hover = this.page.locator('.monaco-hover:not(.hidden)', { hasText: expected });
    await hover.waitFor();
    return hover.innerText();
  }

  /** Opens the menu of quick fixes, and gives their titles once `expected` is among them. */
  async quickFixes(words: string, expected: RegExp) {
    const rows = this.page.locator('.action-widget .monaco-list-row.action');
    const wanted = rows.filter({ hasText: expected }).first();
    // VS Code drops the request if squiggles change while it waits, and a writer then presses the keys again.
    for (let tries = 0; tries < 3 && !(await wanted.isVisible()); tries++) {
      await this.page.keyboard.press('Escape');
      await this.clickOn(words);
      await this.page.keyboard.press('ControlOrMeta+Period');
      await wanted.waitFor({ timeout: PATIENCE_MS / 6 }).catch(() => undefined);
    }
    await wanted.waitFor();
    return (await rows.allInnerTexts()).map((title) => title.trim());
  }

  async quickFix(words: string, title: RegExp) {
    const steps = (await this.quickFixes(words, title)).findIndex((text) => title.test(text));
    for (let step = 0; step < steps; step++) await this.page.keyboard.press('ArrowDown');
    await this.page.keyboard.press('Enter');
  }

  async pick(filter: string, row: string | RegExp = filter) {
    await this.page.locator('.quick-input-box input').fill(filter);
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: row }).first().click();
  }

  async command(title: string) {
    await this.page.keyboard.press('F1');
    await this.pick(`>${title}`, title.split(': ').at(-1));
  }

  async openFile(name: string) {
    await this.page.keyboard.press('F1');
    await this.pick(path.join(this.folder, name), path.basename(name));
    await this.page.locator('.tab.active', { hasText: path.basename(name) }).waitFor();
  }

  async closeTab(name: string) {
    await this.page.locator('.tab', { hasText: name }).getByRole('button', { name: /Close/ }).click();
  }

  async answer(prompt: string | RegExp, text: string) {
    const input = this.page.locator('.quick-input-widget', { hasText: prompt }).locator('.quick-input-box input');
    await input.fill(text);
    await input.press('Enter');
  }

  async save() {
    await this.page.keyboard.press('ControlOrMeta+s');
    await this.page.locator('.tab.active.dirty').waitFor({ state: 'detached' });
  }

  read(name: string) {
    return fs.readFile(path.join(this.folder, name), 'utf8');
  }

  write(name: string, text: string) {
    return fs.writeFile(path.join(this.folder, name), text);
  }

  async screenshot(name: string) {
    await this.page.screenshot({ path: path.join(RESULTS, `${name}.png`) });
  }

  /** Keeps a picture and VS Code's logs, for finding out why a test failed. */
  async keepTraces(name: string) {
    await this.screenshot(`failed-${name}`);
    await fs.cp(this.server.logFolder, path.join(RESULTS, `failed-${name}-logs`), { recursive: true });
  }

  async stop() {
    await this.browser.close();
    await this.server.stop();
    await fs.rm(path.dirname(this.folder), { recursive: true, force: true, maxRetries: 5 });
  }
}
