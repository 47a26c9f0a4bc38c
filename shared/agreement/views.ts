/** The tables of figures as rows of text, which the window, the report and the terminal all draw. */
import { describeScale, type Scale } from '../domain/scale';
import { capitalised, decimal, grouped, listOf, percent, signed } from '../domain/words';
import { SUGGESTIONS_SHOWN, type Breakdowns } from './comparisons';
import type { Estimate, Figures, Statistic } from './figures';
import type { LabelAgreement } from './labels';
import { formatInterval, formatValue, METRICS, NO_VALUE, readingOf } from './metrics';
import type { ScoreAgreement } from './scores';

/** A value and its interval along a track, each from 0 to 1. `mark` is where zero lies. */
export interface Bar {
  low: number;
  value: number;
  high: number;
  mark: number;
}

export interface ViewCell {
  text: string;
  /** Quieter text after it, such as an interval. */
  aside?: string;
  bar?: Bar;
  /** Set where a finding names this figure. */
  flagged?: boolean;
  /** Set on a sentence, which may wrap. */
  prose?: boolean;
}

export interface TableView {
  title: string;
  note?: string;
  columns: string[];
  rows: { heading: string; cells: ViewCell[]; essays?: string[]; pair?: [string, string] }[];
}

function barOf({ value, low, high }: Estimate, from: number, to: number): Bar | undefined {
  if (value === null) return undefined;
  const along = (figure: number) => Math.min(Math.max((figure - from) / (to - from), 0), 1);
  return {
    low: along(low ?? value),
    value: along(value),
    high: along(high ?? value),
    mark: along(0),
  };
}

function estimateCell(name: Statistic, estimate: Estimate, track?: [number, number]): ViewCell {
  return {
    text: formatValue(name, estimate.value),
    aside: formatInterval(name, estimate),
    bar: track && barOf(estimate, ...track),
  };
}

export function statisticsView<Name extends Statistic>({ statistics }: Figures<Name>): TableView {
  return {
    title: 'All statistics',
    columns: ['Statistic', 'Value and 95% interval', 'What it says'],
    rows: (Object.keys(statistics) as Name[]).map((name) => ({
      heading: METRICS[name].name,
      cells: [
        estimateCell(name, statistics[name]),
        { text: readingOf(name, statistics[name]), prose: true },
      ],
    })),
  };
}

export type Breakdown = keyof Breakdowns<unknown>;

export const BREAKDOWNS: Record<Breakdown, { title: string; column: string; note: string }> = {
  readers: {
    title: 'By reader',
    column: 'Reader',
    note: 'Each reader against all their partners together.',
  },
  pairs: {
    title: 'By pair',
    column: 'Pair',
    note: 'A pair with few essays has a wide interval: judge people by reader, not by pair.',
  },
  sets: { title: 'By set', column: 'Set', note: 'Each essay set on its own.' },
  periods: {
    title: 'Over time',
    column: 'Period',
    note: 'Equal runs of essays, in the order of their second reads.',
  },
  suggestions: {
    title: 'With and without suggestions',
    column: 'Suggestions',
    note: 'Readers who see the same suggested labels may agree because they follow them.',
  },
};

const moment = new Intl.DateTimeFormat('en-GB', {
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
});

function headed<Row>(by: Breakdowns<Row>, breakdown: Breakdown): [string, Row][] {
  switch (breakdown) {
    case 'readers':
      return by.readers.map((row) => [row.reader, row]);
    case 'pairs':
      return by.pairs.map((row) => [row.pair.join(' and '), row]);
    case 'sets':
      return by.sets.map((row) => [row.set || 'No set', row]);
    case 'periods':
      return by.periods.map((row, at) => [
        `${at + 1}. ${moment.formatRange(row.from, row.to)}`,
        row,
      ]);
    case 'suggestions':
      return by.suggestions.map((row) => [SUGGESTIONS_SHOWN[row.shown], row]);
  }
}

/** The breakdowns that say more than the overall figures do. */
export const tellingBreakdowns = (by: Breakdowns<unknown>): Breakdown[] =>
  (Object.keys(BREAKDOWNS) as Breakdown[]).filter(
    (breakdown) => by[breakdown].length > (breakdown === 'readers' ? 2 : 1),
  );

/** The last of `names` is drawn as well. */
export function breakdownView<Name extends Statistic>(
  by: Breakdowns<Figures<Name>>,
  breakdown: Breakdown,
  names: Name[],
): TableView {
  const { title, column, note } = BREAKDOWNS[breakdown];
  const rows = headed(by, breakdown);
  const drawn = names[names.length - 1];
  const estimates = rows.map(([, { statistics }]) => statistics[drawn]);
  const track: [number, number] = [
    Math.max(Math.min(0, ...estimates.map(({ low }) => low ?? 0)), -1),
    Math.max(1, ...estimates.map(({ high }) => high ?? 0)),
  ];
  return {
    title,
    note,
    columns: [column, 'Essays', ...names.map((name) => METRICS[name].name)],
    rows: rows.map(([heading, { essays, statistics }], at) => ({
      heading,
      pair: breakdown === 'pairs' ? by.pairs[at].pair : undefined,
      essays,
      cells: [
        { text: grouped(essays.length) },
        ...names.map((name) =>
          estimateCell(name, statistics[name], name === drawn ? track : undefined),
        ),
      ],
    })),
  };
}

export function labelsView({ labels, matrix }: LabelAgreement): TableView {
  return {
    title: 'By label',
    note: 'F1 is the chance that a second reader chooses a label when one reader has.',
    columns: ['Label', 'Times chosen', 'F1'],
    rows: labels.map(({ letter, name, chosen, f1 }, at) => ({
      heading: `${letter} ${name}`,
      essays: [
        ...new Set(
          [...matrix.cells[at], ...matrix.cells.map((row) => row[at])].flatMap(
            ({ essays }) => essays,
          ),
        ),
      ],
      cells: [{ text: grouped(chosen) }, estimateCell('kappa', f1, [0, 1])],
    })),
  };
}

export const describeSeconds = (seconds: number): string =>
  seconds < 90 ? `${Math.round(seconds)} s` : `${decimal(seconds / 60, 1)} min`;

export function readersView({ profiles, concerns, by, scale }: ScoreAgreement): TableView {
  const reach = Math.max(
    scale.step,
    ...profiles.flatMap(({ severity }) => [-(severity.low ?? 0), severity.high ?? 0]),
  );
  const missing: ViewCell = { text: NO_VALUE };
  type Profile = (typeof profiles)[number];
  const columns: {
    name: string;
    note: string;
    flags?: string[];
    cell(profile: Profile): ViewCell | undefined;
  }[] = [
    { name: 'Essays', note: '', cell: ({ essays }) => ({ text: grouped(essays) }) },
    { name: 'Mean', note: '', cell: ({ meanScore }) => ({ text: decimal(meanScore) }) },
    {
      name: 'Severity',
      note: 'Severity is the points that a reader takes off, compared with the average reader: plus is harsh.',
      flags: ['harsh', 'lenient'],
      cell: ({ severity }) =>
        severity.value === null
          ? undefined
          : {
              text: signed(severity.value),
              aside: `±${decimal(severity.high! - severity.value)}`,
              bar: barOf(severity, -reach, reach),
            },
    },
    {
      name: 'Logits',
      note: 'Logits say the same on the Rasch scale.',
      cell: ({ logits }) => (logits === undefined ? undefined : { text: signed(logits) }),
    },
    {
      name: 'Infit, outfit',
      note: 'Infit and outfit are near 1 for a consistent reader, and above 1.5 for an erratic one.',
      flags: ['erratic'],
      cell: ({ infit, outfit }) =>
        infit === undefined ? undefined : { text: decimal(infit), aside: decimal(outfit!) },
    },
    {
      name: 'Spread',
      note: 'Spread is how widely their scores range, where their partners’ are 100%.',
      flags: ['narrow'],
      cell: ({ spread }) => spread && { text: percent(spread.ratio) },
    },
    {
      name: 'Drift',
      note: 'Drift is how far their scores rose against their partners’ from first read to last.',
      flags: ['drift'],
      cell: ({ drift }) =>
        drift && { text: signed(drift.points), aside: `±${decimal(drift.high - drift.points)}` },
    },
    {
      name: 'Pace',
      note: 'Pace is the median time on an essay.',
      flags: ['fast'],
      cell: ({ pace }) => pace && { text: describeSeconds(pace.seconds) },
    },
    {
      name: 'Checks',
      note: 'Checks is the share of check essays scored close to the known score.',
      flags: ['checks'],
      cell: ({ checks }) =>
        checks && { text: percent(checks.close.value!), aside: `of ${checks.essays.length}` },
    },
  ];
  const shown = columns.filter(({ cell }) => profiles.some(cell));
  const whyNoSeverity = profiles.every(({ severity }) => severity.value === null)
    ? profiles[0]?.severity.reason
    : undefined;
  const sharedBy = new Map(by.readers.map(({ reader, essays }) => [reader, essays]));
  return {
    title: 'How each reader scores',
    note: [
      whyNoSeverity && `Severity is not known. ${whyNoSeverity}`,
      ...shown.map(({ note }) => note),
    ]
      .filter(Boolean)
      .join(' '),
    columns: ['Reader', ...shown.map(({ name }) => name)],
    rows: profiles.map((profile) => ({
      heading: profile.reader,
      essays: sharedBy.get(profile.reader),
      cells: shown.map(({ cell, flags }) => ({
        ...(cell(profile) ?? missing),
        flagged: concerns.some(
          ({ reader, kind }) => reader === profile.reader && flags?.includes(kind),
        ),
      })),
    })),
  };
}

/** "Organization scores", with the scale and its sets where a trait has several scales. */
export function partTitle(
  trait: string,
  { scale, sets }: { scale: Scale; sets: string[] },
  parts: number,
): string {
  const title = `${capitalised(trait)} scores`;
  if (parts === 1) return title;
  return `${title}, ${describeScale(scale)}${sets.length ? ` (${sets.length > 1 ? 'sets' : 'set'} ${listOf(sets)})` : ''}`;
}
