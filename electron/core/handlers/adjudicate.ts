import type { adjudicateMethods } from '#shared/api/adjudicate';
import { UserError } from '#shared/domain/errors';
import { chanceOf } from '#shared/math/random';
import { withholding } from '#shared/workflow/blindness';
import { disputes, labelDecision, scoreDecision } from '#shared/workflow/disputes';
import { sortBy } from 'es-toolkit';
import type { Handlers } from '../context';
import { digestOfReads, judgmentsOf } from '../views/judgments';
import { readingText } from '../views/reading';
import { recordSeen, requireVisible } from './seeing';

export const adjudicateHandlers: Handlers<typeof adjudicateMethods> = {
  'adjudicate.queue'({ state, person }) {
    const withheld = withholding(state, person);
    return disputes(state, (essay) => !withheld(essay));
  },

  async 'adjudicate.open'(context, { essay }) {
    requireVisible(context, essay);
    const judgments = judgmentsOf(context.state, essay);
    await recordSeen(context, [essay]);
    const counted = judgments.reads.filter(
      (read) => read.status === 'submitted' && read.kind === 'live',
    );
    const reads = sortBy(counted, [({ reader }) => chanceOf(essay + reader)]).map(
      (read, index) => ({
        ...read,
        reader: String(index + 1),
        name: `Reader ${index + 1}`,
      }),
    );
    return { ...readingText(context.project, essay), ...judgments, reads };
  },

  'adjudicate.decide': (context, { essay, scores, labels, reason, seen }) =>
    context.commit((state) => {
      requireVisible(context, essay);
      if (seen !== undefined && seen !== digestOfReads(state, essay))
        throw new UserError(
          'A reader has changed their work on this essay. Look again before you decide.',
          'conflict',
        );
      const verdict = { essay, by: context.person, reason };
      const edits = Object.entries(scores).map(([trait, value]) =>
        scoreDecision(state, verdict, trait, value),
      );
      return labels ? [...edits, labelDecision(state, verdict, labels)] : edits;
    }),
};
