/** CART (Breiman et al. 1984): split by squared error down to single items, then prune. */
import { range } from 'es-toolkit';
import { shuffled, type Random } from './random';
import type { Rows } from './standardise';

export interface TreeNode {
  value: number;
  /** The squared error of its items about `value`, divided by the number of items in the tree. */
  error: number;
  /** Values up to the threshold go to the node at `left`, others to the one after it. */
  split?: { feature: number; threshold: number; left: number };
}

/** The root comes first, and every node before its children. */
export type Tree = TreeNode[];

const INNER_FOLDS = 5;
/** Prices of a leaf to try, as shares of the root's error: from a lone root to nearly no pruning. */
const PRICES = range(36).map((step) => 2 ** (-step / 2));

/** Each feature's values, and the items in ascending order of them. */
type Sorted = { values: Float64Array; order: Uint32Array }[];

const sortFeatures = (rows: Rows): Sorted =>
  range(rows[0].length).map((feature) => {
    const values = Float64Array.from(rows, (row) => row[feature]);
    const order = range(rows.length).sort((a, b) => values[a] - values[b]);
    return { values, order: Uint32Array.from(order) };
  });

/** The cut of the items between `from` and `to` that removes most error. */
function bestCut(sorted: Sorted, targets: Float64Array, from: number, to: number, mean: number) {
  let best: { feature: number; at: number } | undefined;
  let most = 0;
  for (let feature = 0; feature < sorted.length; feature++) {
    const { values, order } = sorted[feature];
    let below = 0;
    for (let at = from + 1; at < to; at++) {
      below += targets[order[at - 1]] - mean;
      const gain = (below * below) / ((at - from) * (to - at));
      if (gain <= most || values[order[at - 1]] === values[order[at]]) continue;
      // The margin keeps rounding error from choosing between equally good cuts.
      most = gain * (1 + 1e-9);
      best = { feature, at };
    }
  }
  return best;
}

/** Reorders `sorted`, so that a node's items stay side by side and in order for every feature. */
function grow(sorted: Sorted, targets: Float64Array, maxDepth: number): Tree {
  const items = sorted[0].order;
  const goesLeft = new Uint8Array(targets.length);
  const right = new Uint32Array(items.length);
  const tree: Tree = [];
  const spans = [{ from: 0, to: items.length, depth: 0 }];
  for (const { from, to, depth } of spans) {
    let [sum, squares, isPure] = [0, 0, true];
    for (let at = from; at < to; at++) {
      sum += targets[items[at]];
      isPure &&= targets[items[at]] === targets[items[from]];
    }
    const value = sum / (to - from);
    for (let at = from; at < to; at++) squares += (targets[items[at]] - value) ** 2;
    const node: TreeNode = { value, error: squares / items.length };
    tree.push(node);
    const cut = !isPure && depth < maxDepth && bestCut(sorted, targets, from, to, value);
    if (!cut) continue;

    const { values, order } = sorted[cut.feature];
    const threshold = (values[order[cut.at - 1]] + values[order[cut.at]]) / 2;
    node.split = { feature: cut.feature, threshold, left: spans.length };
    spans.push({ from, to: cut.at, depth: depth + 1 }, { from: cut.at, to, depth: depth + 1 });
    for (let at = from; at < to; at++) goesLeft[order[at]] = at < cut.at ? 1 : 0;
    for (const { order } of sorted) {
      let lefts = from;
      let rights = 0;
      for (let at = from; at < to; at++)
        if (goesLeft[order[at]]) order[lefts++] = order[at];
        else right[rights++] = order[at];
      for (let at = 0; at < rights; at++) order[lefts + at] = right[at];
    }
  }
  return tree;
}

export const growTree = (rows: Rows, targets: readonly number[], maxDepth = Infinity): Tree =>
  grow(sortFeatures(rows), Float64Array.from(targets), maxDepth);

/** The smallest subtree with the least `error + price × leaves`. */
export function pruneTree(tree: Tree, price: number): Tree {
  const costs = new Float64Array(tree.length);
  const keepsSplit = new Uint8Array(tree.length);
  for (let at = tree.length - 1; at >= 0; at--) {
    const { error, split } = tree[at];
    const ifSplit = split ? costs[split.left] + costs[split.left + 1] : Infinity;
    keepsSplit[at] = ifSplit < error + price ? 1 : 0;
    costs[at] = Math.min(ifSplit, error + price);
  }
  const pruned: Tree = [];
  const kept = [0];
  for (const at of kept) {
    const { value, error, split } = tree[at];
    if (split && keepsSplit[at]) {
      pruned.push({ value, error, split: { ...split, left: kept.length } });
      kept.push(split.left, split.left + 1);
    } else pruned.push({ value, error });
  }
  return pruned;
}

export function applyTree(tree: Tree, row: ArrayLike<number>): number {
  let node = tree[0];
  for (let split; (split = node.split);)
    node = tree[split.left + (row[split.feature] <= split.threshold ? 0 : 1)];
  return node.value;
}

/** A full tree, pruned at the price that does best in a cross-validation of these items. */
export function fitPrunedTree(rows: Rows, targets: readonly number[], random: Random): Tree {
  const sorted = sortFeatures(rows);
  const values = Float64Array.from(targets);
  const foldCount = Math.min(INNER_FOLDS, rows.length);
  const folds = shuffled(range(rows.length), random).map((place) => place % foldCount);
  const growWithout = (fold: number) =>
    grow(
      sorted.map((each) => ({ ...each, order: each.order.filter((item) => folds[item] !== fold) })),
      values,
      Infinity,
    );

  const full = growWithout(-1);
  if (full.length === 1) return full;
  const prices = PRICES.map((share) => share * full[0].error);
  const errors = prices.map(() => 0);
  for (let fold = 0; fold < foldCount; fold++) {
    const heldOut = range(rows.length).filter((item) => folds[item] === fold);
    // A dearer leaf only ever prunes more, so each subtree is cut from the one before.
    let tree = growWithout(fold);
    for (let place = prices.length - 1; place >= 0; place--) {
      tree = pruneTree(tree, prices[place]);
      for (const item of heldOut)
        errors[place] += (applyTree(tree, rows[item]) - values[item]) ** 2;
    }
  }
  return pruneTree(full, prices[errors.indexOf(Math.min(...errors))]);
}
