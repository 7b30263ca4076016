import { describe, expect, it } from 'vitest';
import { isAllowedHost, isPrivateHost, isPublicAddress } from '../../server/src/web/hosts';

// These functions only classify text. Nothing here connects to anything.
describe('addresses', () => {
  it.each(
    `127.0.0.1 127.8.8.8 0.0.0.0 10.0.0.7 172.16.0.1 172.31.255.255 192.168.1.1 169.254.10.10 100.64.0.1 192.0.0.8 198.18.0.1
    224.0.0.1 255.255.255.255 240.0.0.1 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd12::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::ffff:a00:1
    ::7f00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1 2001:db8::1 nonsense`.split(/\s+/),
  )('%s is not public', (address) => expect(isPublicAddress(address)).toBe(false));

  it.each(['172.32.0.1', '100.128.0.1', '11.0.0.1', '2a00::1', '::ffff:11.0.0.1', '64:ff9b::b00:1'])(
    '%s is public',
    (address) => expect(isPublicAddress(address)).toBe(true),
  );
});

describe('hosts', () => {
  it.each([
    'localhost',
    'LOCALHOST.',
    'app.localhost',
    'wiki',
    'printer.local',
    'db.internal',
    '2130706433',
    '0x7f.1',
    '0177.0.0.1',
    '127.1',
    '[::1]',
  ])('%s is private on its face', (host) => expect(isPrivateHost(new URL(`http://${host}/`))).toBe(true));

  it('leaves other names to be resolved', () =>
    expect(isPrivateHost(new URL('https://local.news.example/'))).toBe(false));

  it.each([
    ['http://wiki.internal:8080/a', 'Wiki.Internal', true],
    ['http://wiki.internal:8080/a', 'wiki.internal:8080', true],
    ['http://wiki.internal:8080/a', 'http://wiki.internal:8080/', true],
    ['http://wiki.internal/a', 'wiki.internal:80', true],
    ['https://wiki.internal/a', 'wiki.internal:80', false],
    ['http://sub.wiki.internal/', 'wiki.internal', false],
    ['http://[::1]:81/', '::1', true],
    ['http://[::1]:81/', '[::1]:82', false],
    ['http://localhost/', '127.0.0.1', false],
    ['http://localhost/', '', false],
  ])('%s under the entry "%s" is allowed: %s', (url, entry, allowed) => {
    expect(isAllowedHost(new URL(url), [entry])).toBe(allowed);
  });
});
