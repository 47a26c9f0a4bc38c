/** Reads are gathered here, a slice at a time, and measured on worker threads. */
import {
  checksOf,
  feedbackScope,
  labelCandidate,
  scopeFor,
  scoreCandidate,
  waitingIn,
  type Scope,
} from '#shared/agreement/gather';
import type { TraitAgreement, TraitInput } from '#shared/agreement/trait';
import type { agreementMethods } from '#shared/api/agreement';
import { valueOf } from '#shared/domain/gold';
import {
  countedReads,
  essayTitle,
  isCounted,
  personName,
  readsOfReader,
  requireTrait,
  settingsOf,
  traitsOf,
} from '#shared/domain/lookup';
import { DEFAULT_SCALE, tidy } from '#shared/domain/scale';
import { readerScale } from '#shared/domain/traitScales';
import { activeLabels, schemeOf } from '#shared/domain/scheme';
import type { State } from '#shared/log/state';
import { knownValue } from '#shared/workflow/calibration';
import { chunk, omit, sortBy } from 'es-toolkit';
import { setImmediate as turn } from 'node:timers/promises';
import type { Handlers, PersonContext } from '../context';
import { recordSeen } from './seeing';

const ESSAYS_PER_SLICE = 200;
const MOST_MOVED = 30;
const FURTHEST = 10;

/** Lets other calls in between slices, so that saving never waits for a large project's figures. */
async function eachEssay<T>(
  state: State,
  { essays }: Scope,
  take: (essay: string) => T,
): Promise<T[]> {
  const taken: T[] = [];
  for (const slice of chunk(essays, ESSAYS_PER_SLICE)) {
    for (const essay of slice) if (state.essays.has(essay)) taken.push(take(essay));
    await turn();
  }
  return taken;
}

async function traitInput(
  state: State,
  scope: Scope,
  trait?: string,
  seed?: number,
): Promise<TraitInput> {
  const [key, { name, scale }] = requireTrait(state, trait);
  const essays = await eachEssay(state, scope, (essay) => scoreCandidate(state, scope, key, essay));
  return { trait: name, scale, essays, checks: checksOf(state, key), seed };
}

const labelInputs = (state: State, scope: Scope, seed?: number) =>
  Promise.all(
    (settingsOf(state).labelling ? (['paragraph', 'sentence'] as const) : []).map(async (kind) => ({
      kind,
      labels: activeLabels(schemeOf(state, kind)),
      essays: await eachEssay(state, scope, (essay) => labelCandidate(state, scope, kind, essay)),
      seed,
    })),
  );

export async function measureScores(
  { state, workspace }: PersonContext,
  scope: Scope,
  trait?: string,
  seed?: number,
) {
  workspace.pool.warm('agreement.scores');
  const measuring = workspace.pool.run(
    'agreement.scores',
    await traitInput(state, scope, trait, seed),
  );
  const waiting = waitingIn(state, scope, requireTrait(state, trait)[0]);
  return { ...(await measuring), waiting };
}

async function measureLabels({ state, workspace }: PersonContext, scope: Scope, seed?: number) {
  const inputs = await labelInputs(state, scope, seed);
  return inputs.length ? workspace.pool.run('agreement.labels', inputs) : [];
}

/** Only those of essays that the caller may see. */
async function fairScoresIn({ state, workspace }: PersonContext, scope: Scope, trait?: string) {
  const rows = await workspace.pool.run(
    'agreement.fairScores',
    await traitInput(state, scope, trait),
  );
  return rows.filter(({ id }) => state.essays.has(id));
}

const figuresOnly = <Result extends TraitAgreement>(result: Result) => ({
  ...result,
  parts: result.parts.map((part) => omit(part, ['essays'])),
});

export const agreementHandlers: Handlers<typeof agreementMethods> = {
  'agreement.scores': async (context, { trait, seed, ...choice }) =>
    figuresOnly(
      await measureScores(context, scopeFor(context.state, context.person, choice), trait, seed),
    ),

  'agreement.labels': (context, { seed, ...choice }) =>
    measureLabels(context, scopeFor(context.state, context.person, choice), seed),

  async 'agreement.mostMoved'(context, { trait, ...choice }) {
    const { state, person } = context;
    const rows = await fairScoresIn(context, scopeFor(state, person, choice), trait);
    const known = rows.filter(({ fair }) => fair !== undefined);
    const moved = sortBy(known, [({ fair, mean }) => -Math.abs(fair! - mean)]).slice(0, MOST_MOVED);
    await recordSeen(
      context,
      moved.map(({ id }) => id),
    );
    return moved.map((row) => ({ ...row, title: essayTitle(state.essays.get(row.id)!) }));
  },

  async 'agreement.fairScores'(context, { trait, ...choice }) {
    const { state, person } = context;
    const { fairScoresFile } = await import('#shared/agreement/fairFile');
    const rows = await fairScoresIn(context, scopeFor(state, person, choice), trait);
    return fairScoresFile(rows.map((row) => ({ ...row, id: state.essays.get(row.id)!.id })));
  },

  async 'agreement.report'(context, { trait, seed, ...choice }) {
    const { state, person } = context;
    const scope = scopeFor(state, person, choice);
    const isScored = (key: string) =>
      scope.essays.some((essay) => countedReads(state, essay).some((read) => key in read.scores));
    const scored = trait
      ? []
      : traitsOf(state)
          .map(([key]) => key)
          .filter(isScored);
    const keys = scored.length ? scored : [requireTrait(state, trait)[0]];
    const [{ reportHtml }, traits, labels] = await Promise.all([
      import('#shared/agreement/report'),
      Promise.all(keys.map((key) => measureScores(context, scope, key, seed))),
      measureLabels(context, scope, seed),
    ]);
    const { name, notice } = settingsOf(state);
    const only = [choice.set && `set ${choice.set}`, ...(scope.readers ?? [])]
      .filter(Boolean)
      .join(', ');
    const text = reportHtml({
      project: only ? `${name} (${only})` : name,
      notice,
      time: Date.now(),
      traits,
      labels,
    });
    return { name: `${name} agreement.html`, text };
  },

  async 'agreement.table'({ workspace }, { file, scale = DEFAULT_SCALE, readers, ...options }) {
    const { fairScores, ...result } = await workspace.pool.run('agreement.table', {
      file,
      options: { ...options, scale, raters: readers },
    });
    return { ...figuresOnly(result), waiting: [], fairScores };
  },

  async 'agreement.feedback'(context, { trait }) {
    const { state, person, workspace } = context;
    const [key] = requireTrait(state, trait);
    const scope = feedbackScope(state, person, key);
    const reader = personName(state, person);
    const scores = await traitInput(state, scope, key);
    const labels = await labelInputs(state, scope);
    const figures = await workspace.pool.run('agreement.feedback', { reader, scores, labels });

    const own = readsOfReader(state, person).filter(
      (read) => isCounted(read) && state.essays.get(read.essay)!.use === 'corpus',
    );
    const counted = own.filter(({ essay }) => scope.access(essay) !== 'withheld');
    await recordSeen(
      context,
      counted.map(({ essay }) => essay),
    );
    const finished = own.filter(({ essay }) => scope.access(essay) === 'open');
    const compared = finished.flatMap((read) => {
      const [given, final] = [valueOf(read, key), knownValue(state, read.essay, key)];
      const essay = state.essays.get(read.essay)!;
      if (typeof given !== 'number' || typeof final !== 'number') return [];
      if (tidy(Math.abs(given - final)) < readerScale(state.traits.get(key)!, essay.set).step)
        return [];
      return { key: read.essay, title: essayTitle(essay), own: given, final };
    });
    return {
      ...figures,
      furthest: sortBy(compared, [({ own, final }) => -Math.abs(own - final)]).slice(0, FURTHEST),
      unfinished: own.length - finished.length,
    };
  },
};
