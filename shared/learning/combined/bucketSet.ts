/** Collects the distinct buckets that hashes fall in. It is reused from one essay to the next. */
export class BucketSet {
  /** While this is set, `add` notes there the source of each new bucket. */
  sources: number[] | undefined;
  private readonly seen: Uint8Array;
  private readonly found: Uint32Array;
  private readonly shift: number;
  private size = 0;

  constructor(bits: number) {
    this.seen = new Uint8Array(1 << bits);
    this.found = new Uint32Array((1 << bits) + 1);
    this.shift = 32 - bits;
  }

  add(hash: number, source = 0): void {
    const bucket = Math.imul(hash, 0x85ebca6b) >>> this.shift;
    // Whether a bucket is new cannot be predicted, so this does without a branch.
    const isNew = this.seen[bucket] ^ 1;
    this.seen[bucket] = 1;
    this.found[this.size] = bucket;
    if (this.sources) this.sources[this.size] = source;
    this.size += isNew;
  }

  /** The buckets in the order of their first occurrence. The set is empty afterwards. */
  take(): Uint32Array {
    const buckets = this.found.slice(0, this.size);
    for (let at = 0; at < buckets.length; at++) this.seen[buckets[at]] = 0;
    this.size = 0;
    return buckets;
  }
}
