/** A model's files on the hub, at one revision. */
export interface ModelPin {
  repository: string;
  revision: string;
  /** A model that the user names may come without a checksum for its small files. */
  files: { path: string; bytes: number; sha256?: string }[];
}

export interface DownloadProgress {
  repository: string;
  receivedBytes: number;
  totalBytes: number;
}

/** The per-user folder of downloaded models. Every rejection has a message that is fit for the user. */
export interface ModelStore {
  /** Where the pin's files lie under their own paths. What is built from them may be kept there too. */
  folderOf(pin: ModelPin): string;
  /** 0 once every file is there at its right size. It reads no content and uses no network. */
  missingBytes(pin: ModelPin): Promise<number>;
  download(
    pin: ModelPin,
    options: { signal?: AbortSignal; onProgress?: (progress: DownloadProgress) => void },
  ): Promise<void>;
  /** Deletes the files that fail their checksum, and names them. It hashes only files that changed since they passed. */
  discardDamaged(pin: ModelPin): Promise<string[]>;
  /**
   * Pins a repository that the user named at its current revision, with the files that `choose` picks from its listing.
   * The pin is remembered, so only the first call needs the network.
   */
  pin(repository: string, choose: (paths: string[]) => string[], signal?: AbortSignal): Promise<ModelPin>;
  /** The remembered pin, if there is one. It uses no network. */
  knownPin(repository: string): Promise<ModelPin | undefined>;
}
