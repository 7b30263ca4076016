export const MAX_DRAFT_BYTES = 10_000_000;
/** A claims file holds its sources too. */
export const MAX_CLAIMS_FILE_BYTES = 100_000_000;
export const MAX_INCLUDED_FILES = 1000;
