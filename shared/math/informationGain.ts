/**
 * In bits, what the presence of each feature tells about the class (Yang and Pedersen 1997).
 * `present` lists each item's features, numbered from zero and without repeats.
 */
export function informationGain(
  present: readonly ArrayLike<number>[],
  classes: readonly number[],
  featureCount: number,
): { gains: Float64Array; holders: Int32Array } {
  const items = present.length;
  const nLogN = Float64Array.from({ length: items + 1 }, (_, n) => n && n * Math.log2(n));
  const split = (all: number, some: number) => nLogN[some] + nLogN[all - some] - nLogN[all];
  const gains = new Float64Array(featureCount);
  const holders = new Int32Array(featureCount);
  const inClass = new Int32Array(featureCount);
  // A class at a time, so that memory does not grow with the length of the scale.
  for (const current of [...new Set(classes)].sort((a, b) => a - b)) {
    let members = 0;
    for (let item = 0; item < items; item++) {
      if (classes[item] !== current) continue;
      members++;
      const features = present[item];
      for (let at = 0; at < features.length; at++) inClass[features[at]]++;
    }
    for (let feature = 0; feature < featureCount; feature++) {
      gains[feature] += split(members, inClass[feature]);
      holders[feature] += inClass[feature];
    }
    inClass.fill(0);
  }
  for (let feature = 0; feature < featureCount; feature++)
    gains[feature] = (gains[feature] - split(items, holders[feature])) / items;
  return { gains, holders };
}
