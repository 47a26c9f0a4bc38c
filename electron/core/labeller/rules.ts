import { UserError } from '#shared/domain/errors';
import { UNIT_KINDS } from '#shared/domain/layout';
import { maskedText } from '#shared/domain/masking';
import { schemeOf } from '#shared/domain/scheme';
import { groundworkOf, labelledEssay } from '#shared/labelling/project';
import type { Rules } from '#shared/labelling/rules';
import { put } from '#shared/log/event';
import type { State } from '#shared/log/state';
import { withholding } from '#shared/workflow/blindness';
import { uniq } from 'es-toolkit';
import type { PersonContext } from '../context';
import { recordSeen } from '../handlers/seeing';
import { byKey, fromEssays } from '../jobs/slices';
import { labelledEssays } from './examples';
import { openTo, resuggest } from './resuggest';
import { teacherOf } from './teacher';

/** Enough to judge a rule by, and few enough to follow the typing. */
const MAX_SAMPLE = 2000;

function checkRules(state: State, { sentences, paragraphs }: Rules): void {
  const { order, votes, first, middle, last } = paragraphs;
  const ruled = sentences.map(({ label }) => label);
  const used = {
    sentence: [...ruled, ...votes.map(({ from }) => from)],
    paragraph: [order, first, middle, last, ...votes.map(({ to }) => to)].join(''),
  };
  for (const kind of UNIT_KINDS)
    for (const id of used[kind])
      if (!schemeOf(state, kind).labels.some((label) => label.id === id))
        throw new UserError(`“${id}” is not one of this project’s ${kind} labels.`);
  if (uniq(ruled).length < ruled.length) throw new UserError('A label can have only one rule.');
}

/** Labelled essays first. Those that the caller has yet to read are there without their labels. */
async function sampleFor(context: PersonContext) {
  const { project, person } = context;
  const labelled = (await labelledEssays(project)).map(byKey);
  const withheld = withholding(context.state, person);
  const keys = new Set<string>();
  for (const key of labelled) if (keys.size < MAX_SAMPLE && !withheld(key)) keys.add(key);
  for (const key of context.state.essays.keys()) if (keys.size < MAX_SAMPLE) keys.add(key);
  function essayOf(state: State, key: string) {
    const essay = { key, ...labelledEssay(project, key) };
    if (!withheld(key)) return essay;
    const text = maskedText(state.essays.get(key)!, essay.text);
    return { ...essay, text, gold: { sentence: [], paragraph: [] } };
  }
  const essays = await fromEssays(context, essayOf, keys);
  const size = { sampled: essays.length, of: context.state.essays.size };
  return { input: { ground: groundworkOf(context.state), essays }, size };
}

export async function audit(context: PersonContext) {
  const { input, size } = await sampleFor(context);
  return { ...(await context.workspace.pool.run('rules.audit', input)), ...size };
}

export async function preview(context: PersonContext, rules: Rules) {
  checkRules(context.state, rules);
  const { input, size } = await sampleFor(context);
  const changes = await context.workspace.pool.run('rules.preview', { ...input, rules });
  // Where a change has no more sentences than examples, its counts tell how people labelled them.
  const told = changes.filter(
    ({ count, examples, fixed, broken }) => count === examples.length && fixed + broken > 0,
  );
  await recordSeen(
    context,
    told.flatMap(({ essays }) => essays),
  );
  return { changes, ...size };
}

export async function save(context: PersonContext, rules: Rules) {
  checkRules(context.state, rules);
  const labeller = { ...groundworkOf(context.state), rules };
  const open = await openTo(context, { labeller, seen: [] });
  const chosen = open.filter(({ essay }) => essay.labeller !== 'learned');
  const result = await resuggest(context, labeller, chosen, [put('rules', 'project', rules)]);
  teacherOf(context).retrainSoon();
  return result;
}
