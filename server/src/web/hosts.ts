import ipaddr from 'ipaddr.js';
import { parseUrl } from '../text/url';

const LOCAL_SUFFIX = /\.(localhost|local|localdomain|internal|intranet|lan|home|corp|home\.arpa)$/;
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

/** Whether an IP address is one of the open internet. Anything that cannot be parsed is not. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  if (parsed.kind() === 'ipv4') return parsed.range() === 'unicast';
  // A network without IPv4 reaches every IPv4 host through this prefix.
  if (parsed.match(NAT64)) return isPublicAddress(parsed.toByteArray().slice(12).join('.'));
  return parsed.match(GLOBAL_IPV6) && parsed.range() === 'unicast';
}

/** Whether the URL's host is private on its face, before any name is resolved. */
export function isPrivateHost(url: URL): boolean {
  const host = bareHost(url);
  return ipaddr.isValid(host) ? !isPublicAddress(host) : !host.includes('.') || LOCAL_SUFFIX.test(host);
}

/** An entry is `host`, which allows every port, or `host:port`. A whole URL is taken for its host and port. */
export function isAllowedHost(url: URL, allowedHosts: readonly string[]): boolean {
  return allowedHosts.some((written) => {
    const entry = written.trim().replace(/^https?:\/\/|\/.*$/gi, '');
    const port = ipaddr.IPv6.isValid(entry) ? undefined : /:(\d+)$/.exec(entry)?.[1];
    const allowed = parseUrl(`http://${ipaddr.IPv6.isValid(entry) ? `[${entry}]` : entry}`);
    return allowed !== undefined && bareHost(allowed) === bareHost(url) && (!port || port === effectivePort(url));
  });
}

/** Without the brackets of an IPv6 address, or a name's final dot. */
export function bareHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, '');
}

export function effectivePort(url: URL): string {
  return url.port || (url.protocol === 'https:' ? '443' : '80');
}
