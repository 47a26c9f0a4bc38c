import type { Pattern } from '#shared/search/pattern';

/** Searches to start from. One is offered while the labels that it names are in the scheme. */
export const PRESETS: Record<string, Pattern> = {
  'Conclusion before an Introduction': {
    target: 'paragraph',
    conditions: [
      { test: 'label', value: 'C' },
      { test: 'later', value: 'I' },
    ],
  },
  'No Thesis': { target: 'essay', conditions: [{ test: 'sentences', not: true, value: 'H' }] },
  'Main idea without Support': {
    target: 'paragraph',
    conditions: [
      { test: 'sentences', value: 'M' },
      { test: 'sentences', not: true, value: 'S' },
    ],
  },
  'Suggestions that people changed': {
    target: 'sentence',
    conditions: [{ test: 'standing', value: 'changed' }],
  },
  'Labels in dispute': {
    target: 'sentence',
    conditions: [{ test: 'standing', value: 'disputed' }],
  },
};
