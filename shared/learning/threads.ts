import type { ContentCache } from './cache';

/** Input and output are copied between threads, except for arrays on a `SharedArrayBuffer`. */
type Piece = (input: never, cache: ContentCache) => unknown;

/**
 * Work that a system can spread over threads, one line each:
 * `name: async () => (await import('./file')).work`.
 */
const PIECES = {
  shortlists: async () => (await import('./organization/shortlists')).someShortlists,
} satisfies Record<string, () => Promise<Piece>>;

export type PieceName = keyof typeof PIECES;
type PieceOf<Name extends PieceName> = Extract<Awaited<ReturnType<(typeof PIECES)[Name]>>, Piece>;
export type PieceInput<Name extends PieceName> = Parameters<PieceOf<Name>>[0];
export type PieceOutput<Name extends PieceName> = Awaited<ReturnType<PieceOf<Name>>>;

export interface Threads {
  /** How many inputs run at once. */
  count: number;
  /**
   * Input `i` runs on thread `i % count`. Thread 0 is the caller's own, so a single input starts
   * no thread. The others start on first use and then stay, each with a cache of its own.
   */
  map<Name extends PieceName>(
    name: Name,
    inputs: readonly PieceInput<Name>[],
  ): Promise<PieceOutput<Name>[]>;
}

export async function runPiece<Name extends PieceName>(
  name: Name,
  input: PieceInput<Name>,
  cache: ContentCache,
): Promise<PieceOutput<Name>> {
  const piece = await (PIECES[name] as () => Promise<Piece>)();
  return (await piece(input as never, cache)) as PieceOutput<Name>;
}
