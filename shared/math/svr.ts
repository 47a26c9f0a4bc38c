/**
 * Support vector regression by sequential minimal optimisation, with the second-order choice of
 * pairs of Fan, Chen and Lin (2005). `cost`, `epsilon` and `nu` mean what they do in LIBSVM.
 */
import type { KernelColumns } from './kernelColumns';

export type SvrOptions = { cost: number; tolerance?: number } & (
  { epsilon: number } | { nu: number }
);

/** The prediction for x is `bias + Σ weights[i] K(i, x)`. */
export interface SvrSolution {
  weights: Float64Array;
  bias: number;
  /** `Σ weights[i] weights[j] K(i, j)`. Only an indefinite kernel can make it negative. */
  squaredNorm: number;
}

const DEFAULT_TOLERANCE = 1e-3;
/** Stands in where a kernel is flat or not positive semi-definite: the step then ends on a bound. */
const LEAST_CURVATURE = 1e-12;
/** Every step lowers a bounded objective. This limit is for kernels on which that is very slow. */
const stepLimit = (size: number) => 100_000 + 200 * size;

export function solveSvr(
  kernel: KernelColumns,
  targets: ArrayLike<number>,
  options: SvrOptions,
): SvrSolution {
  const { cost, tolerance = DEFAULT_TOLERANCE } = options;
  const residuals = Float64Array.from(targets);
  // A weight is the sum of a part in [0, cost] and a part in [-cost, 0]. With ε the two trade
  // freely; with ν each kind of part keeps its own total, which is what sets the tube's width.
  const blocks =
    'epsilon' in options
      ? [new Block(kernel.size, -cost, cost, options.epsilon)]
      : [1, -1].map((sign) => nuBlock(kernel.size, sign, cost, options.nu));

  for (let steps = stepLimit(kernel.size); steps > 0; steps--) {
    let worst = blocks[0];
    for (const block of blocks) {
      block.survey(residuals);
      if (block.gap > worst.gap) worst = block;
    }
    if (!(worst.gap > tolerance)) break;
    worst.step(kernel, residuals);
  }

  const weights = residuals.map((_, i) => blocks.reduce((sum, block) => sum + block.values[i], 0));
  const bias = blocks.reduce((sum, block) => sum + block.level(residuals), 0) / blocks.length;
  const squaredNorm = weights.reduce((sum, w, i) => sum + w * (targets[i] - residuals[i]), 0);
  return { weights, bias, squaredNorm };
}

function nuBlock(size: number, sign: number, cost: number, nu: number): Block {
  const block = new Block(size, Math.min(0, sign * cost), Math.max(0, sign * cost), 0);
  // Both blocks start on the same items, so that the weights start at zero.
  for (let item = 0, left = (cost * nu * size) / 2; left > 0 && item < size; item++, left -= cost)
    block.set(item, sign * Math.min(left, cost));
  return block;
}

/** Variables in [lowest, highest] with a fixed sum, each of which costs `epsilon × |value|`. */
class Block {
  readonly values: Float64Array;
  /** Added to a residual, the gain from raising that variable, and the loss from lowering it. */
  private readonly raising: Float64Array;
  private readonly lowering: Float64Array;
  private best = 0;
  private top = 0;
  private bottom = 0;

  constructor(
    size: number,
    private readonly lowest: number,
    private readonly highest: number,
    private readonly epsilon: number,
  ) {
    this.values = new Float64Array(size);
    this.raising = new Float64Array(size);
    this.lowering = new Float64Array(size);
    for (let item = 0; item < size; item++) this.set(item, 0);
  }

  get gap(): number {
    return this.top - this.bottom;
  }

  set(item: number, value: number): void {
    const { epsilon } = this;
    this.values[item] = value;
    this.raising[item] = value >= this.highest ? -Infinity : value >= 0 ? -epsilon : epsilon;
    this.lowering[item] = value <= this.lowest ? Infinity : value <= 0 ? epsilon : -epsilon;
  }

  /** Finds the variable most worth raising, and how far the block is from its optimum. */
  survey(residuals: Float64Array): void {
    const { raising, lowering } = this;
    let best = 0;
    let top = -Infinity;
    let bottom = Infinity;
    for (let item = 0; item < residuals.length; item++) {
      const gain = residuals[item] + raising[item];
      const loss = residuals[item] + lowering[item];
      if (gain > top) {
        top = gain;
        best = item;
      }
      if (loss < bottom) bottom = loss;
    }
    this.best = best;
    this.top = top;
    this.bottom = bottom;
  }

  /** Raises the best variable and lowers the partner with which the objective falls most. */
  step(kernel: KernelColumns, residuals: Float64Array): void {
    const { best: up, top, lowering, values } = this;
    const { diagonal } = kernel;
    const upColumn = kernel.at(up);
    const own = diagonal[up];
    let down = 0;
    let mostGained = -1;
    let wanted = 0;
    for (let item = 0; item < residuals.length; item++) {
      const slope = top - residuals[item] - lowering[item];
      if (slope <= 0) continue;
      const bend = own + diagonal[item] - 2 * upColumn[item];
      const curvature = bend > LEAST_CURVATURE ? bend : LEAST_CURVATURE;
      if (slope * slope <= mostGained * curvature) continue;
      wanted = slope / curvature;
      mostGained = slope * wanted;
      down = item;
    }

    // The price changes at zero, so a step stops there.
    const ceiling = values[up] < 0 ? 0 : this.highest;
    const floor = values[down] > 0 ? 0 : this.lowest;
    const roomUp = ceiling - values[up];
    const roomDown = values[down] - floor;
    const amount = Math.min(wanted, roomUp, roomDown);
    this.set(up, amount === roomUp ? ceiling : values[up] + amount);
    this.set(down, amount === roomDown ? floor : values[down] - amount);

    const downColumn = kernel.at(down);
    for (let item = 0; item < residuals.length; item++)
      residuals[item] -= amount * (upColumn[item] - downColumn[item]);
  }

  /** The residual that the variables off their bounds share, or the middle of its possible range. */
  level(residuals: Float64Array): number {
    let sum = 0;
    let free = 0;
    this.values.forEach((value, item) => {
      if (value === 0 || value <= this.lowest || value >= this.highest) return;
      sum += residuals[item] + this.raising[item];
      free++;
    });
    return free ? sum / free : (this.top + this.bottom) / 2;
  }
}
