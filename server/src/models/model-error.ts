/** Its message is fit for the user. */
export class ModelError extends Error {}

/** A failure that another attempt may get past. */
export class TransientError extends ModelError {}

/** The cause and the mend, in lower case, to follow "Could not…:". */
export function explainDiskError(error: unknown, folder: string): string {
  switch (error instanceof Error && 'code' in error ? error.code : undefined) {
    case 'ENOSPC':
    case 'EDQUOT':
      return `the disk that holds ${folder} is full. Make room and try again; the download goes on where it stopped.`;
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
      return `${folder} cannot be written to. Copy the model's files there, or choose another model folder (CITEPROOF_MODEL_DIR).`;
    case 'ENOTDIR':
    case 'EEXIST':
      return `a file stands where the folder ${folder} should be. Move it, or choose another model folder (CITEPROOF_MODEL_DIR).`;
    default:
      return error instanceof Error ? error.message : String(error);
  }
}

export function formatBytes(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`;
}
