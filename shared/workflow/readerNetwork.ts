/** Who has shared how many essays with whom, and which readers those essays link. */
import { sumBy } from 'es-toolkit';
import type { State } from '../log/state';
import { holdersOf } from './queue';

export class ReaderNetwork {
  private readonly shared = new Map<string, Map<string, number>>();
  private readonly parent = new Map<string, string>();

  constructor(state: State) {
    for (const essay of state.readsByEssay.keys()) {
      const holders = holdersOf(state, essay);
      holders.forEach((reader, index) => this.link(reader, holders.slice(0, index)));
    }
  }

  private count(reader: string, partner: string): void {
    const counts = this.shared.get(reader) ?? new Map<string, number>();
    this.shared.set(reader, counts.set(partner, (counts.get(partner) ?? 0) + 1));
  }

  link(reader: string, partners: readonly string[]): void {
    for (const partner of partners) {
      this.count(reader, partner);
      this.count(partner, reader);
      if (this.group(reader) !== this.group(partner))
        this.parent.set(this.group(reader), this.group(partner));
    }
  }

  sharedWith = (reader: string, partners: readonly string[]): number =>
    sumBy(partners, (partner) => this.shared.get(reader)?.get(partner) ?? 0);

  /** One reader who stands for all that are linked to this one. */
  group(reader: string): string {
    const parent = this.parent.get(reader);
    if (parent === undefined) return reader;
    const root = this.group(parent);
    this.parent.set(reader, root);
    return root;
  }
}
