import { createFetch } from '../../server/src/host/network';
import { userFolders } from '../../server/src/host/user-folders';
import { createModelStore } from '../../server/src/models/hub-store';
import type { ModelPin } from '../../server/src/models/model-store';

/** The folder of a model, which is downloaded if need be. */
export async function modelFolder(pin: ModelPin): Promise<string> {
  const { env } = process;
  const store = createModelStore({
    folder: userFolders(env).models,
    endpoint: env.HF_ENDPOINT || undefined,
    fetch: createFetch({ env }),
  });
  await store.download(pin, {});
  return store.folderOf(pin);
}
