import { dot } from './vectors';

/** Returns a function's value at `point`, and writes its gradient there into `gradient`. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

const MEMORY = 12;
const MAX_STEPS = 500;

function addTimes(target: Float64Array, factor: number, other: Float64Array): void {
  for (let at = 0; at < target.length; at++) target[at] += factor * other[at];
}

/**
 * Limited-memory BFGS. `curvature` is a rough guess at the Hessian's diagonal. It stops when a
 * step promises to gain less than `tolerance`.
 */
export function minimise(
  objective: Objective,
  start: Float64Array,
  curvature: Float64Array,
  tolerance: number,
): Float64Array {
  let point = start;
  let gradient = new Float64Array(start.length);
  let value = objective(point, gradient);
  const history: { moved: Float64Array; turned: Float64Array; product: number }[] = [];

  for (let step = 0; step < MAX_STEPS; step++) {
    const direction = gradient.map((slope) => -slope);
    const weights = history.map(({ moved, turned, product }) => {
      const weight = dot(moved, direction) / product;
      addTimes(direction, -weight, turned);
      return weight;
    });
    for (let at = 0; at < direction.length; at++) direction[at] /= curvature[at];
    for (let age = history.length - 1; age >= 0; age--) {
      const { moved, turned, product } = history[age];
      addTimes(direction, weights[age] - dot(turned, direction) / product, moved);
    }

    const promised = -dot(gradient, direction);
    const nextGradient = new Float64Array(start.length);
    let next: Float64Array;
    for (let length = 1; ; length /= 3) {
      if (!(length * promised > tolerance)) return point;
      next = point.map((coordinate, at) => coordinate + length * direction[at]);
      const nextValue = objective(next, nextGradient);
      if (nextValue < value - 1e-4 * length * promised) {
        value = nextValue;
        break;
      }
    }

    const moved = next.map((coordinate, at) => coordinate - point[at]);
    const turned = nextGradient.map((slope, at) => slope - gradient[at]);
    const product = dot(moved, turned);
    if (product > 0) history.unshift({ moved, turned, product });
    history.length = Math.min(history.length, MEMORY);
    [point, gradient] = [next, nextGradient];
  }
  return point;
}
