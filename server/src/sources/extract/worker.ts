import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { extractDocument } from './extract-document';
import type { ExtractionRequest } from './extractor';

// The heap's limit does not count buffers, and a parser blocks this thread. So another thread watches the memory.
const WATCHDOG = `
  const { workerData: maxBytes } = require('node:worker_threads');
  const parent = process.ppid;
  setInterval(() => {
    if (process.memoryUsage.rss() > maxBytes || process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
  }, 50);
`;
new Worker(WATCHDOG, { eval: true, workerData: Number(process.argv[2]) }).unref();

process.on('message', (request: ExtractionRequest) => {
  void extractDocument(request, path.join(__dirname, 'cmaps')).then((extraction) => process.send!(extraction));
});
// PDF.js leaves promises behind when it gives up on a damaged part.
process.on('unhandledRejection', () => {});
process.on('disconnect', () => process.exit());
