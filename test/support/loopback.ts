import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export interface Loopback {
  /** `http://127.0.0.1:port`, with no final slash. */
  url: string;
  port: number;
  requests: http.IncomingMessage[];
  server: http.Server;
}

/** A server on this machine that lives until the test ends. */
export async function serve(handler: http.RequestListener): Promise<Loopback> {
  const requests: http.IncomingMessage[] = [];
  const server = http.createServer((request, response) => {
    requests.push(request);
    handler(request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, port, requests, server };
}
