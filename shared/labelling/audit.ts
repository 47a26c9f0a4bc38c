/** How the rules fare against people's labels, and what an edit to them would change. */
import type { Matrix } from '../agreement/matrix';
import { byParagraph, labelsOf, UNIT_KINDS, unitsOf, type UnitKind } from '../domain/layout';
import { excerpt } from '../domain/words';
import { labelsBy, type Groundwork, type LabelledEssay } from './learned/labeller';
import { phraseClue, strongest, type Rules } from './rules';
import { sentenceEvidence } from './suggest';
import { voteParagraphs, voters } from './vote';

export interface AuditInput {
  ground: Groundwork;
  essays: (LabelledEssay & { key: string })[];
}

export interface Firing {
  fired: number;
  /** Of those, the units that got its label and that people have checked. */
  checked: number;
  /** Of those, the ones to which people gave another label. */
  overruled: number;
  overruledIn: string[];
}

export interface Audit {
  /** By label id, and then by clue; `WHOLE_RULE` stands for all the times that it gave its label. */
  sentences: Record<string, Record<string, Firing>>;
  votes: Firing[];
  /** The rules' labels down and gold across, in the order of the groundwork's labels. */
  confusion: Record<UnitKind, Matrix['cells']>;
}

export const WHOLE_RULE = '*';
export const ANY_OF = 'any';

const noFiring = (): Firing => ({ fired: 0, checked: 0, overruled: 0, overruledIn: [] });

const note = (essays: string[], key: string) => essays.at(-1) !== key && essays.push(key);

function fire(firing: Firing, key: string, isRight: boolean | undefined): void {
  firing.fired++;
  if (isRight !== undefined) firing.checked++;
  if (isRight !== false) return;
  firing.overruled++;
  note(firing.overruledIn, key);
}

export function auditRules({ ground, essays }: AuditInput): Audit {
  const { rules, labels, merged } = ground;
  const today = (kind: UnitKind, id: string) => merged?.[kind][id] ?? id;
  const cellsOf = (ids: string) =>
    Array.from(ids, () => Array.from(ids, () => ({ count: 0, essays: [] as string[] })));
  const audit: Audit = {
    sentences: Object.fromEntries(rules.sentences.map(({ label }) => [label, {}])),
    votes: rules.paragraphs.votes.map(noFiring),
    confusion: { sentence: cellsOf(labels.sentence), paragraph: cellsOf(labels.paragraph) },
  };
  const shared = rules.sentences.map(({ anyOf = [] }) => new Set(anyOf.map(phraseClue)));
  for (const essay of essays) {
    const { key, gold } = essay;
    const won = sentenceEvidence(essay, rules).map((evidence, unit) => {
      const winner = strongest(evidence).label;
      const wanted = gold.sentence[unit];
      evidence.forEach(({ label, clues }, rule) => {
        const isRight =
          label === winner && wanted ? today('sentence', label) === wanted : undefined;
        const names = clues.map((clue) => (shared[rule].has(clue) ? ANY_OF : clue));
        for (const name of label === winner ? [WHOLE_RULE, ...names] : names)
          fire((audit.sentences[label][name] ??= noFiring()), key, isRight);
      });
      return winner;
    });
    const rows = byParagraph(essay.layout, won).map((row) => row.join(''));
    const outline = voteParagraphs(rows, rules).map(({ label }) => label);
    rows.forEach((row, unit) => {
      const wanted = gold.paragraph[unit];
      rules.paragraphs.votes.forEach((vote, at) => {
        const isChecked = wanted && vote.to.includes(outline[unit]);
        const isRight = isChecked ? today('paragraph', outline[unit]) === wanted : undefined;
        if (voters(row, vote)) fire(audit.votes[at], key, isRight);
      });
    });
    const given = { sentence: won, paragraph: outline };
    for (const kind of UNIT_KINDS)
      gold[kind].forEach((wanted, unit) => {
        if (!wanted) return;
        const row = audit.confusion[kind][labels[kind].indexOf(today(kind, given[kind][unit]))];
        const cell = row[labels[kind].indexOf(wanted)];
        cell.count++;
        note(cell.essays, key);
      });
  }
  return audit;
}

export interface RuleChange {
  kind: UnitKind;
  from: string;
  to: string;
  count: number;
  /** How many of them would come to agree with people's labels, and how many would stop. */
  fixed: number;
  broken: number;
  essays: string[];
  examples: string[];
}

const EXAMPLES = 2;
const EXCERPT = 160;

/** The changes from one label to another, the commonest first. */
export function previewRules({ ground, essays, rules }: AuditInput & { rules: Rules }) {
  const changes = new Map<string, RuleChange>();
  for (const essay of essays) {
    const both = [ground, { ...ground, rules }].map((labeller) => labelsBy(labeller, essay));
    for (const kind of UNIT_KINDS) {
      const [before, after] = both.map((labelling) => labelsOf(labelling, kind));
      if (before === after) continue;
      unitsOf(essay.layout, kind).forEach((range, unit) => {
        const [from, to, wanted] = [before[unit], after[unit], essay.gold[kind][unit]];
        if (from === to) return;
        const name = kind + from + to;
        if (!changes.has(name))
          changes.set(name, {
            kind,
            from,
            to,
            count: 0,
            fixed: 0,
            broken: 0,
            essays: [],
            examples: [],
          });
        const change = changes.get(name)!;
        change.count++;
        if (wanted === to) change.fixed++;
        if (wanted === from) change.broken++;
        note(change.essays, essay.key);
        if (change.examples.length < EXAMPLES)
          change.examples.push(excerpt(essay.text.slice(...range), EXCERPT));
      });
    }
  }
  return [...changes.values()].sort((a, b) => b.count - a.count);
}
