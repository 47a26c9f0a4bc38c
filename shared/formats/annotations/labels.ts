/** Which of our labels another tool's label means. */
import { UNIT_KINDS, type UnitKind } from '../../domain/layout';
import { activeLabels, findLabel, type Schemes } from '../../domain/scheme';
import { headerKey } from '../tables/cells';
import { PARAGRAPH_PREFIX } from './annotated';

/** `sentence:H`, `paragraph:I`, or `ignore`. */
export type LabelTarget = `${UnitKind}:${string}` | 'ignore';

/** What argument-mining corpora call our default labels. */
const SYNONYMS = new Map([
  ['position', 'Thesis'],
  ['majorclaim', 'Thesis'],
  ['thesisstatement', 'Thesis'],
  ['claim', 'Main idea'],
  ['topicsentence', 'Main idea'],
  ['evidence', 'Support'],
  ['premise', 'Support'],
  ['example', 'Support'],
  ['counterclaim', 'Rebuttal'],
  ['counterargument', 'Rebuttal'],
  ['concludingstatement', 'Conclusion'],
  ['intro', 'Introduction'],
]);

const KIND_PREFIX = new RegExp(`^(${PARAGRAPH_PREFIX.slice(0, -1)}|sentence)[-_: ]+(.+)$`, 'i');

/** By letter, name or synonym. A bare name is a sentence label if there is one of that name. */
export function labelTarget(schemes: Schemes, written: string): LabelTarget | undefined {
  if (headerKey(written) === 'ignore') return 'ignore';
  const [, prefix, name = written] = KIND_PREFIX.exec(written) ?? [];
  const key = headerKey(name);
  for (const kind of prefix ? [prefix.toLowerCase() as UnitKind] : UNIT_KINDS) {
    const scheme = schemes[kind];
    const label =
      findLabel(scheme, name) ??
      activeLabels(scheme).find((own) => headerKey(own.name) === key) ??
      findLabel(scheme, SYNONYMS.get(key) ?? name);
    if (label) return `${kind}:${label.letter}`;
  }
  return undefined;
}
