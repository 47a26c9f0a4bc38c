/** Each of these is held by at most one column. `rater` and `trait` mark a table with a row a score. */
export const FIELDS = ['id', 'text', 'prompt', 'set', 'fold', 'student', 'rater', 'trait'] as const;
export type Field = (typeof FIELDS)[number];
