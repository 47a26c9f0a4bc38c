import { PAGE, type Found, type Hit, type Relabelling } from '#shared/api/search';
import { UserError } from '#shared/domain/errors';
import { essayTitle } from '#shared/domain/lookup';
import { oncePer } from '#shared/domain/oncePer';
import { activeLabels, schemeOf } from '#shared/domain/scheme';
import { count, excerpt } from '#shared/domain/words';
import type { Edit } from '#shared/log/event';
import { perEssay } from '#shared/log/memo';
import type { State } from '#shared/log/state';
import { factsOf, matcherOf } from '#shared/search/match';
import type { Pattern, Target } from '#shared/search/pattern';
import { lastBatch, relabelled } from '#shared/search/relabel';
import { withholding } from '#shared/workflow/blindness';
import { sumBy, uniq } from 'es-toolkit';
import { createHash } from 'node:crypto';
import type { PersonContext } from '../context';
import { recordSeen } from '../handlers/seeing';
import { byKey, fromEssays, fromItems } from '../jobs/slices';

const EXCERPT = 320;
const MAX_RELABELLED = 100_000;

interface Search {
  pattern: Pattern;
  reveal: boolean;
}

interface Choice extends Search {
  except: string[];
}

const hitId = (essay: string, unit: number) => `${essay}/${unit}`;

/** Even whether an essay fits would tell of its labels, so withheld ones are not searched. */
async function matches({ project, person }: PersonContext, { pattern, reveal }: Search) {
  const unitsIn = matcherOf(project, pattern);
  const isWithheld = withholding(project.state, person, reveal);
  const withheld = { assigned: 0, queued: 0 };
  const found = await fromEssays(project, (_, key) => {
    const why = isWithheld(key);
    if (why) return void withheld[why]++;
    const units = unitsIn(key);
    return units.length ? { key, units } : undefined;
  });
  return { found, withheld };
}

function hitsIn({ project, state }: PersonContext, target: Target, key: string, units: number[]) {
  const essay = state.essays.get(key);
  if (!essay) return [];
  const { text, ranges, labels, suggested, gold } = factsOf(project, key, target);
  const shown = (unit: number) => {
    const [label, checked] = [labels()[unit], !!gold()[unit].label];
    return { label, checked, changed: checked && label !== suggested()[unit] };
  };
  return units
    .filter((index) => index < ranges.length)
    .map((index): Hit => ({
      id: hitId(key, index),
      essay: key,
      title: essayTitle(essay),
      index,
      text: excerpt(text.slice(...ranges[index]), EXCERPT),
      labels: target === 'essay' ? gold().map((_, unit) => shown(unit)) : [shown(index)],
      suggested: target !== 'essay' && shown(index).changed ? suggested()[index] : undefined,
    }));
}

export async function find(
  context: PersonContext,
  input: Search & { offset: number },
): Promise<Found> {
  const { found, withheld } = await matches(context, input);
  const hits: Hit[] = [];
  let total = 0;
  for (const { key, units } of found) {
    const [from, to] = [0, PAGE].map((by) => Math.max(0, input.offset + by - total));
    if (from < units.length && to)
      hits.push(...hitsIn(context, input.pattern.target, key, units.slice(from, to)));
    total += units.length;
  }
  await recordSeen(context, uniq(hits.map(({ essay }) => essay)));
  const essays = found.map(({ key }) => key);
  return { target: input.pattern.target, total, essays, hits, withheld };
}

/** Gives the essays to relabel. Asked again, it looks only at those that have changed. */
function chooser({ project, person }: PersonContext, { pattern, reveal, except }: Choice) {
  const { target: kind } = pattern;
  if (kind === 'essay') throw new UserError('Search for sentences or paragraphs to relabel them.');
  const [unitsIn, spared] = [matcherOf(project, pattern), new Set(except)];
  const choiceIn = perEssay((_, key) => {
    const units = unitsIn(key).filter((unit) => !spared.has(hitId(key, unit)));
    if (!units.length) return undefined;
    const { ranges, labels, gold } = factsOf(project, key, kind);
    const now = units.map((unit) => ({
      label: labels()[unit],
      isChecked: !!(gold()[unit].label ?? gold()[unit].given),
    }));
    const print = key + units.map((unit) => [ranges[unit], labels()[unit], gold()[unit].given]);
    return { key, units, now, print };
  });
  async function choose() {
    const isWithheld = withholding(project.state, person, reveal);
    const digest = createHash('sha256');
    const essays = await fromEssays(project, (state, key) => {
      const choice = isWithheld(key) ? undefined : choiceIn(state, key);
      digest.update(choice?.print ?? '');
      return choice;
    });
    return { essays, digest: digest.digest('base64url') };
  }
  return { kind, choose };
}

export async function preview(context: PersonContext, input: Choice): Promise<Relabelling> {
  const { essays, digest } = await chooser(context, input).choose();
  const from = new Map<string, Relabelling['from'][number]>();
  for (const { now } of essays)
    for (const { label, isChecked } of now) {
      if (!from.has(label)) from.set(label, { label, count: 0, checked: 0 });
      from.get(label)!.count++;
      from.get(label)!.checked += +isChecked;
    }
  return {
    from: [...from.values()].sort((a, b) => b.count - a.count),
    essays: essays.length,
    digest,
  };
}

export async function relabel(
  context: PersonContext,
  { label, ...input }: Choice & { label: string; digest: string },
): Promise<void> {
  const { kind, choose } = chooser(context, input);
  const time = Math.max(Date.now(), (lastBatch(context.state, context.person)?.time ?? 0) + 1);
  const batch = { time, kind, label, by: context.person };
  const editOf = oncePer(({ key, units }: { key: string; units: number[] }) =>
    relabelled(context.state, key, units, batch),
  );
  async function plan(state: State): Promise<Edit[]> {
    const { essays, digest } = await choose();
    if (digest !== input.digest)
      throw new UserError(
        'The results have changed since the preview. Look at them again.',
        'conflict',
      );
    if (!activeLabels(schemeOf(state, kind)).some(({ id }) => id === label))
      throw new UserError(`That is not one of the ${kind} labels.`);
    if (sumBy(essays, ({ units }) => units.length) > MAX_RELABELLED)
      throw new UserError(
        `At most ${count(MAX_RELABELLED, kind)} can be relabelled at once. Narrow the search.`,
      );
    return fromItems(context, essays, byKey, (_, essay) => editOf(essay));
  }
  // Readers' saves wait for a commit, so nearly all of the work is done before it.
  await plan(context.state);
  await context.commit(plan);
}
