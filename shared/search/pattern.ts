/** A search as people build it: what to find, and conditions that all hold. */
import type { UnitKind } from '../domain/layout';

export const TARGETS = ['sentence', 'paragraph', 'essay'] as const;
export type Target = (typeof TARGETS)[number];

export const STANDINGS = {
  checked: 'checked by someone',
  confirmed: 'confirmed as suggested',
  changed: 'changed from the suggestion',
  disputed: 'in dispute',
};

interface Test {
  /** How it reads, and how its opposite does. */
  is: string;
  isNot: string;
  /** `labels`: any one of them. `run`: all of them, one straight after the other. */
  takes: 'labels' | 'run' | 'words' | 'person' | 'standing' | 'nothing';
  /** Whose labels it takes, if not those of what is being found. */
  of?: UnitKind;
  targets: readonly Target[];
}

const units = ['sentence', 'paragraph'] as const;

const tests = {
  label: { is: 'are labelled', isNot: 'are not labelled', takes: 'labels', targets: units },
  suggested: {
    is: 'were suggested as',
    isNot: 'were not suggested as',
    takes: 'labels',
    targets: units,
  },
  words: { is: 'contain the words', isNot: 'lack the words', takes: 'words', targets: TARGETS },
  opening: {
    is: 'begin with the words',
    isNot: 'do not begin with',
    takes: 'words',
    targets: TARGETS,
  },
  by: { is: 'were labelled by', isNot: 'were not labelled by', takes: 'person', targets: TARGETS },
  standing: { is: 'are', isNot: 'are not', takes: 'standing', targets: units },
  later: {
    is: 'come anywhere before',
    isNot: 'never come before',
    takes: 'labels',
    targets: units,
  },
  earlier: {
    is: 'come anywhere after',
    isNot: 'never come after',
    takes: 'labels',
    targets: units,
  },
  next: {
    is: 'come straight before',
    isNot: 'do not come straight before',
    takes: 'run',
    targets: units,
  },
  previous: {
    is: 'come straight after',
    isNot: 'do not come straight after',
    takes: 'run',
    targets: units,
  },
  opensParagraph: {
    is: 'open their paragraph',
    isNot: 'do not open their paragraph',
    takes: 'nothing',
    targets: ['sentence'],
  },
  endsParagraph: {
    is: 'end their paragraph',
    isNot: 'do not end their paragraph',
    takes: 'nothing',
    targets: ['sentence'],
  },
  opensEssay: {
    is: 'open the essay',
    isNot: 'do not open the essay',
    takes: 'nothing',
    targets: units,
  },
  endsEssay: {
    is: 'end the essay',
    isNot: 'do not end the essay',
    takes: 'nothing',
    targets: units,
  },
  within: {
    is: 'are in a paragraph labelled',
    isNot: 'are not in a paragraph labelled',
    takes: 'labels',
    of: 'paragraph',
    targets: ['sentence'],
  },
  sentences: {
    is: 'have the sentences',
    isNot: 'lack the sentences',
    takes: 'run',
    of: 'sentence',
    targets: ['paragraph', 'essay'],
  },
  paragraphs: {
    is: 'have the paragraphs',
    isNot: 'lack the paragraphs',
    takes: 'run',
    of: 'paragraph',
    targets: ['essay'],
  },
} satisfies Record<string, Test>;

export type TestName = keyof typeof tests;
export const TESTS: Record<TestName, Test> = tests;

export interface Condition {
  test: TestName;
  not?: boolean;
  /** Label ids, phrases between commas, a person or a standing. While it is empty, all pass. */
  value: string;
}

export interface Pattern {
  target: Target;
  conditions: Condition[];
}

export const isComplete = ({ test, value }: Condition): boolean =>
  TESTS[test].takes === 'nothing' || /[^\s,*"“”]/.test(value);

export const labelKindOf = (target: Target, test: TestName): UnitKind =>
  TESTS[test].of ?? (target === 'sentence' ? 'sentence' : 'paragraph');
