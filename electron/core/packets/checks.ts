/** What a return must be before any of it is believed. No reason gives a score away. */
import { UserError } from '#shared/domain/errors';
import { UNIT_KINDS } from '#shared/domain/layout';
import { essayTitle, guidelineOf, pairKey } from '#shared/domain/lookup';
import { rangeOfKey } from '#shared/domain/marks';
import type { TravellingWork } from '#shared/domain/packetRows';
import { describeScale, isOnScale } from '#shared/domain/scale';
import { schemeOf } from '#shared/domain/scheme';
import { readerScale } from '#shared/domain/traitScales';
import { pickBy } from 'es-toolkit';
import type { Project } from '../project';
import type { SignedReturn } from './files';

const AFTER_RESTORING =
  'If the project was restored from a backup, send a new packet and ask for the work again.';

export function requireOwnReads({ id, state }: Project, file: string, sent: SignedReturn): void {
  if (sent.project !== id)
    throw new UserError(
      `${file} belongs to another project, “${sent.projectName}”. Open the project that saved its packet.`,
    );
  const name = state.people.get(sent.reader)?.name;
  const secret = state.packetReaders.get(sent.reader)?.secret;
  if (!secret)
    throw new UserError(
      `${file} speaks for ${name ?? 'someone'}, who has not been given a packet from this project. ${AFTER_RESTORING}`,
    );
  if (!sent.isSignedWith(secret))
    throw new UserError(
      `${file} speaks for ${name}, but was not saved from their packet or has been altered since. Ask ${name} to send their work again.`,
    );
  const wasSent = (essay: string) =>
    state.packetReads.has(pairKey(essay, sent.reader)) || state.erasures.has(essay);
  if (!sent.reads.every(({ essay }) => wasSent(essay)))
    throw new UserError(
      `${file} holds work on an essay that was in no packet of ${name}’s. ${AFTER_RESTORING}`,
    );
  if (new Set(sent.reads.map(({ essay }) => essay)).size < sent.reads.length)
    throw new UserError(`${file} holds an essay twice. Ask ${name} to send their work again.`);
}

/** The work without its scores for traits that the lead has removed since. */
export function checkedWork(
  { state, textOf }: Project,
  file: string,
  key: string,
  work: TravellingWork,
): TravellingWork {
  const essay = state.essays.get(key)!;
  const refusal = (what: string, cure = 'Ask its reader to send their work again.') =>
    new UserError(`In ${file}, ${essayTitle(essay)} ${what}. ${cure}`);

  const hasScores = Object.keys(work.scores).length > 0;
  if (work.code && hasScores) throw refusal('has both a score and a reason for having none');
  if (work.status === 'submitted' && !work.code && !hasScores && !hasLabels(work))
    throw refusal('is submitted without a score');
  if ((work.guideline ?? 0) > guidelineOf(state).version)
    throw refusal('was read under guidelines that this project never had');

  const scores = pickBy(work.scores, (_, trait) => !state.removed.has(`traits/${trait}`));
  for (const [traitKey, score] of Object.entries(scores)) {
    const trait = state.traits.get(traitKey);
    if (!trait) throw refusal('has a score for a trait that this project does not have');
    const scale = readerScale(trait, essay.set);
    if (!isOnScale(scale, score!))
      throw refusal(
        `has a score that is not on the scale of ${trait.name}, ${describeScale(scale)}`,
        'If the scale has changed, change it back, or send a new packet so that its reader can score it again.',
      );
  }
  const { length } = textOf(key);
  for (const kind of UNIT_KINDS) {
    const ids = new Set(schemeOf(state, kind).labels.map(({ id }) => id));
    for (const [unit, { label, suggested = label }] of Object.entries(work.marks[kind])) {
      const [start, end] = rangeOfKey(unit);
      if (!ids.has(label) || !ids.has(suggested))
        throw refusal(`has a ${kind} label that this project does not have`);
      if (start >= end || end > length) throw refusal('has a label outside its text');
    }
  }
  return { ...work, scores: scores as TravellingWork['scores'] };
}

/** An imported read may consist of labels alone. */
const hasLabels = ({ marks }: TravellingWork): boolean =>
  UNIT_KINDS.some((kind) => Object.keys(marks[kind]).length > 0);
