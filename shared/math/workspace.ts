import compiled from './kernels.json';

/** The lists of rows and of factors can have any length. */
type ListedRows = [table: number, stride: number, rows: number, factors: number, length: number];

/** The inner loops of scripts/simd/kernels.ts. Places and lengths are in bytes, by sixteens. */
interface Loops {
  /** The sixteen dot products of four rows from `a` with four rows from `b`. */
  tile(a: number, b: number, stride: number, length: number, out: number): void;
  dot(a: number, b: number, length: number): number;
  addScaled(to: number, from: number, factor: number, length: number): void;
  /** How many set bits one row shares with each row up to itself. */
  sharedBits(rows: number, stride: number, row: number, out: number): void;
  /** Sums the entries of a table, each of four floats, at a list of places of any length. */
  gather(table: number, places: number, length: number, out: number): void;
  scatter(table: number, places: number, length: number, from: number): void;
  /** Adds the listed rows of a table to `to`, each times its factor. */
  addRows(...listed: [...ListedRows, to: number]): void;
  /** Moves each listed row along `slopes`, by less as its entry in `squares` grows. */
  adaGrad(...listed: [...ListedRows, slopes: number, squares: number, rate: number]): void;
}

/** Row by row. Both sides are padded with zeros to a multiple of four. */
export interface Matrix {
  rows: number;
  columns: number;
  /** The padded length of a row. */
  stride: number;
  values: Float32Array;
  /** The byte address of `values`, which is slow to ask of the array. */
  address: number;
}

const PAGE = 65_536;

export const padded = (length: number): number => (length + 3) & ~3;

let module: WebAssembly.Module | undefined;

/** Memory that the SIMD loops can reach. It is freed once nothing made from it is in use. */
export class Workspace {
  readonly loops: Loops;
  /** Where `tile` and `gather` can leave their results. */
  readonly scratch: Float32Array;
  private readonly buffer: ArrayBuffer;
  private used = 0;

  /** `capacity` is the most four-byte numbers that will be asked for, padding included. */
  constructor(capacity: number) {
    module ??= new WebAssembly.Module(Uint8Array.from(atob(compiled), (c) => c.charCodeAt(0)));
    const memory = new WebAssembly.Memory({ initial: Math.ceil((4 * capacity) / PAGE) + 1 });
    this.loops = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Loops;
    this.buffer = memory.buffer;
    this.scratch = this.floats(16);
  }

  floats(length: number): Float32Array {
    const array = new Float32Array(this.buffer, this.used, padded(length));
    this.used += array.byteLength;
    return array;
  }

  integers(length: number): Uint32Array {
    return new Uint32Array(this.buffer, this.floats(length).byteOffset, padded(length));
  }

  matrix(rows: number, columns = rows): Matrix {
    const stride = padded(columns);
    const values = this.floats(padded(rows) * stride);
    return { rows, columns, stride, values, address: values.byteOffset };
  }
}

/** The byte address of an entry. */
export const addressOf = ({ address, stride }: Matrix, row: number, column = 0): number =>
  address + 4 * (row * stride + column);
