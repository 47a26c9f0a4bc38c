/** A symmetric kernel over the training items, which is never held whole. */
export interface Kernel {
  size: number;
  /** K(item, item). */
  diagonal(item: number): number;
  /** Writes K(item, other) for every other item. */
  column(item: number, into: Float32Array): void;
}

const DEFAULT_BYTES = 256 * 2 ** 20;

/** Keeps the most recently used columns. Share one between fits on the same kernel. */
export class KernelColumns {
  readonly size: number;
  readonly diagonal: Float32Array;
  private readonly capacity: number;
  private readonly held: (Float32Array | undefined)[];
  private readonly lastUse: Float64Array;
  private readonly owners: number[] = [];
  private uses = 0;

  constructor(
    private readonly kernel: Kernel,
    maxBytes = DEFAULT_BYTES,
  ) {
    this.size = kernel.size;
    this.diagonal = Float32Array.from({ length: this.size }, (_, item) => kernel.diagonal(item));
    this.capacity = Math.max(2, Math.floor(maxBytes / (4 * this.size)));
    this.held = new Array(this.size).fill(undefined);
    this.lastUse = new Float64Array(this.size);
  }

  /** The last two columns returned stay valid; older ones may be overwritten. */
  at(item: number): Float32Array {
    this.lastUse[item] = ++this.uses;
    let column = this.held[item];
    if (!column) {
      column = this.held[item] = this.roomFor(item);
      this.kernel.column(item, column);
    }
    return column;
  }

  private roomFor(item: number): Float32Array {
    const { owners, lastUse, held } = this;
    if (owners.length < this.capacity) {
      owners.push(item);
      return new Float32Array(this.size);
    }
    let oldest = 0;
    for (let slot = 1; slot < owners.length; slot++)
      if (lastUse[owners[slot]] < lastUse[owners[oldest]]) oldest = slot;
    const column = held[owners[oldest]]!;
    held[owners[oldest]] = undefined;
    owners[oldest] = item;
    return column;
  }
}
