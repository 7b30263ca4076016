/** Like `URL.parse`, which the Node inside older versions of VS Code lacks. */
export function parseUrl(address: string, base?: URL): URL | undefined {
  try {
    return new URL(address, base);
  } catch {
    return undefined;
  }
}
