/** The few plain sentences that open the Agreement page: what was found and what to do. */
import { countBy, maxBy, meanBy, sum } from 'es-toolkit';
import { capitalised, count, decimal, listOf, percent } from '../domain/words';
import type { Concern, ConcernKind } from './concerns';
import type { LabelAgreement } from './labels';
import { formatEstimate, strengthOf } from './metrics';
import { isShared, type ScoredEssay } from './reads';
import type { ScoreAgreement } from './scores';

export interface Finding {
  kind: ConcernKind | 'overall' | 'dominant' | 'few' | 'unlinked' | 'labels' | 'suggestions' | Wait;
  tone: 'good' | 'note' | 'act';
  text: string;
  advice?: string;
  /** The reader whom it names. */
  reader?: string;
  essays?: string[];
}

type Measured = Omit<ScoreAgreement, 'findings'>;

const USUAL_QWK = 0.7;
const USUAL_KAPPA = 0.6;
const FEW_ESSAYS = 50;
const FEWEST_UNITS = 10;
const EVIDENCE = 20;

const points = (size: number) => decimal(Math.abs(size), Math.abs(size) < 0.1 ? 2 : 1);

/** `who` is a name, or "You" on a reader's own page; `partners` is whom they are compared with. */
export function describeConcern(
  { kind, size }: Concern,
  who: string,
  partners: string,
  yours = false,
): string {
  const does = (verb: string) => `${who} ${verb}${yours ? '' : 's'}`;
  switch (kind) {
    case 'harsh':
    case 'lenient':
      return `${does('score')} ${points(size)} ${kind === 'harsh' ? 'lower' : 'higher'} than ${partners}.`;
    case 'erratic':
      return `${does('stray')} from ${partners} ${decimal(size, 1)} times as far as is usual here, in both directions.`;
    case 'drift':
      return `${does('now score')} ${points(size)} ${size > 0 ? 'higher' : 'lower'} than at the start, compared with ${partners}.`;
    case 'narrow':
      return `${does('use')} less of the scale than ${partners}: the scores spread ${percent(size)} as widely.`;
    case 'fast':
      return `${does('read')} ${decimal(size, 1)} times as fast as ${partners}.`;
    case 'checks':
      return `${who} came close to the known score on ${percent(size)} of check essays, below the pass mark.`;
  }
}

export const ADVICE: Record<ConcernKind, string> = {
  harsh: 'Go over the anchor essays for the higher scores.',
  lenient: 'Go over the anchor essays for the lower scores.',
  erratic: 'Talk through the essays with the widest gaps.',
  drift: 'Read the anchor essays again before going on.',
  narrow: 'Look again at the anchor essays for the lowest and highest scores.',
  fast: 'Check that the essays are being read to the end.',
  checks: 'Go back to the rubric and the anchor essays.',
};

/** The essays that show a concern best. */
function evidenceFor(
  { kind, reader }: Concern,
  { profiles }: Measured,
  shared: ScoredEssay[],
): string[] {
  const { drift, checks } = profiles.find((profile) => profile.reader === reader)!;
  if (kind === 'checks') return checks!.essays;
  if (kind === 'drift') return drift!.runs.at(-1)!.essays;
  const gaps = shared.flatMap(({ id, reads }) => {
    const own = reads.find((read) => read.reader === reader);
    if (!own) return [];
    const gap = own.score - meanBy(reads, ({ score }) => score);
    return { id, size: kind === 'harsh' ? -gap : kind === 'lenient' ? gap : Math.abs(gap) };
  });
  return gaps
    .sort((a, b) => b.size - a.size)
    .slice(0, EVIDENCE)
    .map(({ id }) => id);
}

function readerFindings(agreement: Measured, shared: ScoredEssay[]): Finding[] {
  const { concerns, networks } = agreement;
  const pair = networks.length === 1 && networks[0].length === 2 ? networks[0] : undefined;
  // Between two readers, one's gap or drift is the other's mirror image: say it once.
  const isMirror = ({ kind, size }: Concern) =>
    pair &&
    concerns.length > 1 &&
    ((kind === 'lenient' && concerns.some((other) => other.kind === 'harsh')) ||
      (kind === 'drift' &&
        size > 0 &&
        concerns.some((other) => other.kind === 'drift' && other.size < 0)));
  return concerns
    .filter((concern) => !isMirror(concern))
    .map((concern) => {
      const { kind, reader } = concern;
      const partners = pair?.find((name) => name !== reader) ?? 'partners';
      return {
        kind,
        reader,
        tone: 'act',
        text: describeConcern(concern, reader, kind === 'fast' && !pair ? 'the others' : partners),
        advice: ADVICE[kind],
        essays: evidenceFor(concern, agreement, shared),
      };
    });
}

function dominantScore({ overall }: Measured, shared: ScoredEssay[]): Finding[] {
  const { exact, kappa } = overall.statistics;
  if (kappa.value === null || exact.value! - kappa.value < 0.3) return [];
  const scores = shared.flatMap(({ reads }) => reads.map(({ score }) => score));
  const [score, times] = maxBy(Object.entries(countBy(scores, String)), ([, times]) => times)!;
  if (times / scores.length < 0.7) return [];
  return [
    {
      kind: 'dominant',
      tone: 'note',
      text: `Kappa is only ${decimal(kappa.value)} despite ${percent(exact.value!)} exact agreement, because ${percent(times / scores.length)} of all scores are ${score}: readers would agree about as often by chance.`,
      advice: 'Read Gwet’s AC2 beside it, or add essays from other parts of the scale.',
    },
  ];
}

export function scoreFindings(agreement: Measured, scored: ScoredEssay[]): Finding[] {
  const shared = scored.filter(isShared);
  const { overall, firstReads, networks } = agreement;
  const { qwk, exact } = (firstReads ?? overall).statistics;
  const essays = overall.essays.length;
  if (essays === 0)
    return [
      {
        kind: 'overall',
        tone: 'note',
        text: 'There are no shared essays, so agreement cannot be measured.',
        advice: 'Have two people score some of the same essays.',
      },
    ];

  const same = `${firstReads ? 'The first two readers' : 'Readers'} gave the same score ${percent(exact.value!)} of the time on ${count(essays, 'shared essay')}`;
  const isLow = qwk.value !== null && qwk.value < USUAL_QWK;
  const findings: Finding[] = [
    qwk.value === null
      ? { kind: 'overall', tone: 'note', text: `${same}. ${qwk.reason}` }
      : {
          kind: 'overall',
          tone: isLow ? 'note' : 'good',
          text: `${same}. Weighted kappa is ${formatEstimate('qwk', qwk)}, ${isLow ? 'below' : 'which meets'} the usual ${decimal(USUAL_QWK)}.`,
          advice:
            firstReads &&
            'The other figures count third reads too, and those go to the essays where readers differ.',
        },
    ...dominantScore(agreement, shared),
    ...readerFindings(agreement, shared),
  ];
  if (networks.length > 1)
    findings.push({
      kind: 'unlinked',
      tone: 'act',
      text: `The readers fall into ${networks.length} groups that share no essay (${networks.map(listOf).join('; ')}), so their severity cannot be compared.`,
      advice: 'Give some essays to one reader from each group.',
    });
  if (essays < FEW_ESSAYS)
    findings.push({
      kind: 'few',
      tone: 'note',
      text: `With fewer than ${FEW_ESSAYS} shared essays these figures are rough.`,
    });
  return findings;
}

const WAITS = { thirdRead: 'a third read', adjudicate: 'a decision on the score' };
export type Wait = keyof typeof WAITS;

export const waitingFindings = (waiting: { id: string; need: Wait }[]): Finding[] =>
  (Object.keys(WAITS) as Wait[]).flatMap((kind) => {
    const essays = waiting.filter(({ need }) => need === kind).map(({ id }) => id);
    const text = `${count(essays.length, 'essay needs', 'essays need')} ${WAITS[kind]}.`;
    return essays.length ? { kind, tone: 'act', text, essays } : [];
  });

export function labelFindings({ kind, overall, labels, matrix, by }: LabelAgreement): Finding[] {
  const { exact, kappa } = overall.statistics;
  if (kappa.value === null) return [];
  if (overall.units < FEWEST_UNITS)
    return [
      {
        kind: 'labels',
        tone: 'note',
        text: `Too few ${kind}s have been labelled twice to tell how well readers agree on them.`,
      },
    ];
  const confusions = labels.flatMap((first, i) =>
    labels.slice(0, i).map((second, j) => {
      const cells = [matrix.cells[i][j], matrix.cells[j][i]];
      return {
        names: `${second.name} and ${first.name}`,
        cells,
        times: sum(cells.map((cell) => cell.count)),
      };
    }),
  );
  const worst = maxBy(confusions, ({ times }) => times);
  const findings: Finding[] = [
    {
      kind: 'labels',
      tone: kappa.value < USUAL_KAPPA ? 'note' : 'good',
      text: `Agreement on ${kind} labels is ${strengthOf(kappa.value)}: ${percent(exact.value!)} the same, kappa ${formatEstimate('kappa', kappa)}.`,
      ...(worst?.times && {
        advice: `${worst.names} are confused most (${count(worst.times, 'time')}).`,
        essays: [...new Set(worst.cells.flatMap(({ essays }) => essays))],
      }),
    },
  ];

  const [shown, hidden] = (['both', 'neither'] as const).map(
    (group) => by.suggestions.find((row) => row.shown === group)?.statistics.kappa,
  );
  if (shown?.low != null && hidden?.high != null && shown.low > hidden.high)
    findings.push({
      kind: 'suggestions',
      tone: 'act',
      text: `${capitalised(kind)} labels agree better with suggestions (kappa ${decimal(shown.value!)}) than without (${decimal(hidden.value!)}), so readers may be following them.`,
      advice: 'Report the figure without suggestions.',
    });
  return findings;
}
