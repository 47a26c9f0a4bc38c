/** An adjudicator's choices on one essay, held until they save them together with a reason. */
import type { Case } from '#shared/api/adjudicate';
import type { InputOf } from '#shared/api/table';
import { needsDecision } from '#shared/domain/goldLabels';
import { unitsOf, type UnitKind } from '#shared/domain/layout';
import { rangeKey } from '#shared/domain/marks';
import type { Code } from '#shared/domain/rows';
import { session } from '../../client/session.svelte';
import { firstSentenceOf } from '../../components/cursor';
import { shownGold } from '../../components/goldLabels';
import type { Cursor, UnitLabels } from '../../components/unitLabel';

export class Verdict {
  scores = $state<Record<string, number | Code | null>>({});
  /** By the unit's place. */
  chosen = $state<Record<UnitKind, Record<number, string | null>>>({ sentence: {}, paragraph: {} });
  reason = $state('');
  cursor = $state.raw<Cursor>({ kind: 'sentence', index: 0 });
  activeTrait = $state(0);
  hint = $state<string>();
  readonly hasLabels: boolean;
  /** Traits that wait come first. */
  readonly golds: Case['gold'];
  /** The units on which readers differ, in reading order. */
  readonly doubts: Cursor[];

  constructor(readonly essay: Case) {
    const { layout, goldLabels, gold } = essay;
    this.hasLabels = session.overview.settings.labelling && layout.length > 0;
    const waits = ({ needs, stale }: Case['gold'][0]) => Number(!!(needs || stale));
    this.golds = [...gold].sort((a, b) => waits(b) - waits(a));
    const units = layout.flatMap((sentences, paragraph): Cursor[] => [
      { kind: 'paragraph', index: paragraph },
      ...sentences.map((_, at) => ({
        kind: 'sentence' as const,
        index: firstSentenceOf(layout, paragraph) + at,
      })),
    ]);
    this.doubts = this.hasLabels
      ? units.filter(({ kind, index }) => needsDecision(goldLabels[kind][index]))
      : [];
    if (this.doubts.length) this.cursor = this.doubts[0];
  }

  get labels(): UnitLabels | undefined {
    if (!this.hasLabels) return undefined;
    const labels = shownGold(this.essay);
    for (const kind of ['sentence', 'paragraph'] as const)
      for (const [index, label] of Object.entries(this.chosen[kind]))
        labels[kind][Number(index)] = label
          ? { label, checked: true, changed: true }
          : { checked: false };
    return labels;
  }

  get openDoubts(): Cursor[] {
    return this.doubts.filter(({ kind, index }) => !(index in this.chosen[kind]));
  }

  get isEmpty(): boolean {
    return [this.scores, this.chosen.sentence, this.chosen.paragraph].every(
      (made) => !Object.keys(made).length,
    );
  }

  /** The next unit in doubt after the cursor, or else the first. */
  nextDoubt(): void {
    const { kind, index } = this.cursor;
    const at = this.doubts.findIndex((doubt) => doubt.kind === kind && doubt.index === index);
    const open = this.openDoubts;
    this.cursor = open.find((doubt) => this.doubts.indexOf(doubt) > at) ?? open[0] ?? this.cursor;
  }

  label(id: string | null): void {
    this.chosen[this.cursor.kind][this.cursor.index] = id;
    this.nextDoubt();
  }

  /** What is saved, or with `undo` what would put back the decisions that it replaces. */
  input(undo = false): InputOf<'adjudicate.decide'> {
    const { key, layout, goldLabels, gold, seen } = this.essay;
    const ofKind = (kind: UnitKind) =>
      Object.fromEntries(
        Object.entries(this.chosen[kind]).map(([index, label]) => [
          rangeKey(unitsOf(layout, kind)[Number(index)]),
          undo
            ? goldLabels[kind][Number(index)].decision
              ? goldLabels[kind][Number(index)].label!
              : null
            : label,
        ]),
      );
    const before = gold.filter(({ trait }) => trait in this.scores);
    const earlier = before.map(({ trait, source, score, code }) => [
      trait,
      source === 'decided' || source === 'imported' ? (score ?? code) : null,
    ]);
    return {
      essay: key,
      seen,
      scores: undo ? Object.fromEntries(earlier) : { ...this.scores },
      labels: { sentence: ofKind('sentence'), paragraph: ofKind('paragraph') },
      reason: undo ? before[0]?.reason : this.reason,
    };
  }
}
