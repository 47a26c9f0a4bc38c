/** How much an import takes. Each is far above what a school or a corpus brings; see docs/formats.md. */
const MB = 1024 * 1024;

export const LIMITS = {
  /** A zip, a table or a file of records. */
  fileBytes: 500 * MB,
  /** One essay's own file, pictures included. */
  documentBytes: 50 * MB,
  /** All that the zips of one import hold. */
  unpackedBytes: 1024 * MB,
  entries: 50_000,
  zipDepth: 3,
  essays: 200_000,
  essayCharacters: 200_000,
  pdfPages: 200,
  columns: 1000,
};

export const megabytes = (bytes: number): string =>
  `${Math.ceil(bytes / MB).toLocaleString('en-US')} MB`;
