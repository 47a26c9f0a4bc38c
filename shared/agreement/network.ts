import { byName } from '../domain/words';
import type { CountedRead, ReadEssay } from './reads';

/** Groups of readers whom shared essays link, directly or through others. Largest first. */
export function networksOf(essays: ReadEssay<CountedRead>[]): string[][] {
  const networks = new Map<string, string[]>();
  const networkOf = ({ reader }: CountedRead) =>
    networks.get(reader) ?? networks.set(reader, [reader]).get(reader)!;
  for (const { reads } of essays)
    for (let at = 1; at < reads.length; at++) {
      const [a, b] = [networkOf(reads[0]), networkOf(reads[at])];
      if (a === b) continue;
      const [larger, smaller] = a.length < b.length ? [b, a] : [a, b];
      for (const reader of smaller) {
        networks.set(reader, larger);
        larger.push(reader);
      }
    }
  return [...new Set(networks.values())]
    .map((network) => network.sort(byName))
    .sort((a, b) => b.length - a.length || byName(a[0], b[0]));
}
