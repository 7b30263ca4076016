import type { Cache } from '../ports';
import { Shelf } from '../signoffs/shelf';
import type { SourceLibrary } from '../sources/catalogue';
import { createSourceLibrary } from '../sources/library';
import type { Web } from '../web/api';
import { servicesFrom } from '../web/services';
import { createWeb } from '../web/web';
import type { EngineOptions } from './api';
import { createBuffers, type Buffers } from './buffers';
import type { Host } from './host';
import { Judges } from './judges';
import { Neighbours } from './neighbours';
import { Sessions } from './sessions';

/** What one engine is made of. Each of its methods is a function of these. */
export interface Parts {
  host: Host;
  options: EngineOptions;
  buffers: Buffers;
  library: SourceLibrary;
  web: Web;
  judges: Judges;
  shelf: Shelf;
  neighbours: Neighbours;
  sessions: Sessions;
}

export function createParts(host: Host, options: EngineOptions): Parts {
  const buffers = createBuffers(host.files);
  const whileOn = (cache: Cache): Cache => ({
    get: async (key) => (parts.options.settings.cache ? cache.get(`${host.build} ${key}`) : undefined),
    set: async (key, value) => (parts.options.settings.cache ? cache.set(`${host.build} ${key}`, value) : undefined),
  });
  const parts: Parts = {
    host,
    options,
    buffers,
    library: createSourceLibrary({ files: buffers.files, extractor: host.extractor, cache: whileOn(host.sourceCache) }),
    web: createWebFor(host, options),
    judges: new Judges(host, options),
    shelf: new Shelf(host.files),
    neighbours: new Neighbours(buffers),
    sessions: new Sessions(whileOn(host.verdictCache), buffers),
  };
  return parts;
}

export function reconfigure(parts: Parts, options: EngineOptions): void {
  if (options.settings.proxy !== parts.options.settings.proxy) parts.web = createWebFor(parts.host, options);
  parts.options = options;
  parts.judges.configure(options);
  parts.sessions.outdate();
}

function createWebFor(host: Host, { settings }: EngineOptions): Web {
  const { files, clock, extractor, env } = host;
  return createWeb({ files, clock, extractor, network: host.createNetwork(settings), services: servicesFrom(env) });
}
