import { byName } from '../domain/words';
import { essaysByReader } from './comparisons';
import { isShared, type CountedRead, type ReadEssay } from './reads';

/** Groups of readers whom shared essays link, directly or through others. Largest first. */
export function networksOf(essays: ReadEssay<CountedRead>[]): string[][] {
  const unvisited = essaysByReader(essays.filter(isShared));
  const networks: string[][] = [];
  for (const start of unvisited.keys()) {
    const network = new Set([start]);
    for (const reader of network) {
      for (const { reads } of unvisited.get(reader)!)
        for (const read of reads) network.add(read.reader);
      unvisited.delete(reader);
    }
    networks.push([...network].sort(byName));
  }
  return networks.sort((a, b) => b.length - a.length);
}
