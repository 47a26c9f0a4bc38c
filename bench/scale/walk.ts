/** A call of every method, in the order of a season's end. */
import { rangeKey } from '#shared/domain/marks';
import { toCsv } from '#shared/formats/write';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonLines } from '../../test/support/built';
import { DATA } from '../../test/support/data';
import { LEAD, READERS, recombined } from '../support/largeProject';

export const [READER] = READERS;

/** `note` tells apart several calls of one method. */
export type Call = (method: string, input?: object, note?: string) => Promise<any>;
type Walk = { lead: Call; reader: Call; folder: string; size: number };

const fileOf = (name: string, text: string | Buffer) => ({
  name,
  bytes: Buffer.from(text).toString('base64'),
});
const replyAsFile = ({ name, text, base64 }) =>
  base64 ? { name, bytes: base64 } : fileOf(name, text);

const newEssays = (size: number) =>
  fileOf(
    'new.jsonl',
    jsonLines(recombined(size, 2).map(({ id, text }) => ({ id: `new-${id}`, text }))),
  );

async function reading({ lead, reader }: Walk) {
  await lead('app.status');
  const people = await lead('people.choices');
  await lead('people.choose', { person: people[0].key });
  await lead('people.list');
  const [{ key: trait }] = (await lead('project.overview')).traits;
  await reader('project.overview', {}, 'a reader');
  const { key: essay } = (await reader('annotate.open')).reading;
  await reader('annotate.ahead', { after: essay });
  await reader('annotate.anchors', { essay });
  const change = { scores: { [trait]: 3 }, submitted: true, flag: { kind: 'other' } };
  await reader('annotate.save', { essay, change });
  await lead('essays.handleFlag', { essay, reader: keyOf(people, READER), handled: true });
  await reader('agreement.feedback');
  await reader('essays.list', {}, 'a reader');
  const [dispute] = await lead('adjudicate.queue');
  await lead('adjudicate.open', { essay: dispute.key });
  await lead('adjudicate.decide', { essay: dispute.key, scores: { [trait]: 3 } });
}

const keyOf = (people: { key: string; name: string }[], wanted: string) =>
  people.find(({ name }) => name === wanted)!.key;

async function browsing({ lead }: Walk) {
  const [{ key: essay }] = (await lead('essays.list')).rows;
  await lead('essays.list', { search: 'because students' }, 'searching');
  for (const sort of ['score', 'outline', 'words'])
    await lead('essays.list', { sort }, `by ${sort}`);
  await lead('essays.get', { essay });
  await lead('essays.history', { essay });
  await lead('essays.columnValues', { column: 'set' });
  await lead('essays.candidates', { perScore: 3 });
  await lead('style.profile', { essay });
  await lead('search.options');
  const disputed = { target: 'sentence', conditions: [{ test: 'standing', value: 'disputed' }] };
  await lead('search.find', { pattern: disputed });
  const pattern = { target: 'sentence', conditions: [{ test: 'words', value: 'for example' }] };
  await lead('search.find', { pattern }, 'words');
  const { digest } = await lead('search.preview', { pattern });
  await lead('search.relabel', { pattern, digest, label: 'S' });
  await lead('search.undo', { time: (await lead('search.options')).undo.time });
}

async function agreement({ lead, size }: Walk) {
  for (const name of ['scores', 'labels', 'mostMoved', 'fairScores', 'report'])
    await lead(`agreement.${name}`);
  const ratings = recombined(size).flatMap(({ id, quality }, at) => [
    [id, READERS[at % 12], quality],
    [id, READERS[(at + 1 + (at % 5)) % 12], Math.min(5, quality + (at % 3) / 2)],
  ]);
  const file = fileOf('ratings.csv', toCsv([['essay', 'rater', 'score'], ...ratings]));
  await lead('agreement.table', { file, scale: { min: 1, max: 5, step: 0.5 } });
}

async function labeller({ lead }: Walk) {
  await lead('labeller.status');
  await lead('labeller.suggestAll');
  await lead('essays.label', { files: [newEssays(100)] }, '100 essays');
  await lead('rules.audit');
  const rules = await lead('rules.get');
  rules.sentences[0].question = 2;
  await lead('rules.preview', { rules });
  await lead('rules.save', { rules });
}

async function models({ lead }: Walk) {
  const [{ key: essay }] = (await lead('essays.list')).rows;
  await lead('models.overview');
  await lead('models.train');
  const model = replyAsFile(await lead('models.save'));
  await lead('models.scores');
  await lead('models.exportScores');
  await lead('models.essay', { essay });
  await lead('duties.get');
  await lead('duties.explain', { essay });
  await lead('duties.set', { readsSecond: true }, 'second reader');
  await lead('duties.referrals');
  await lead('duties.set', { readsSecond: false });
  const files = [newEssays(100)];
  await lead('models.scoreFiles', { model, files }, '100 essays');
  await lead('duties.explainFiles', { model, files }, '100 essays');
  await lead('models.trainFile');
  await lead('models.load', { file: model });

  const { key: run } = await lead('runs.evaluate', { systems: ['combined', 'Length'] });
  const system = 'combined';
  await lead('runs.list');
  await lead('runs.get', { run });
  await lead('runs.plots', { run, system });
  await lead('runs.fitness', { run, system, column: 'set' });
  await lead('runs.essays', { run, having: { column: 'set', value: 'set 1' } });
  await lead('runs.compare', { a: { run, system }, b: { run, system: 'Length' } });
  await lead('runs.export', { run, format: 'predictions' });
  await lead('essays.export', { format: 'rsmtool' }, 'rsmtool');
  await lead('runs.rename', { run, name: 'Renamed' });
  await lead('runs.remove', { run });
  await lead('jobs.list');
  await lead('jobs.cancel', { id: 'none' });

  const norms = readFileSync(join(DATA, 'norms/GlasgowNorms.csv'));
  await lead('norms.add', { files: [fileOf('glasgow.csv', norms)] });
  await lead('norms.list');
  await lead('norms.remove', { kinds: ['imagery', 'age', 'emotion'] });
}

async function curating({ lead }: Walk) {
  const { key: before } = await lead('versions.freeze', { name: 'Before' });
  await lead('suspects.search');
  await lead('suspects.search', { kind: 'labels' }, 'labels');
  await lead('suspects.list', { kind: 'labels', limit: 100 }, 'labels');
  const [{ subject, given }] = (await lead('suspects.list', { limit: 100 })).suspects;
  await lead('suspects.export');
  const review = { subject, given, verdict: 'change', value: given === 3 ? 4 : 3 };
  await lead('suspects.review', review);
  await lead('suspects.undo', { subject });
  await lead('suspects.review', review);
  await lead('rereads.send', { size: 20, readers: READERS });
  await lead('rereads.withdraw', { batch: (await lead('rereads.list'))[0].key });
  await lead('versions.list');
  await lead('versions.compare', { before });
  const { key: study } = await lead('studies.retrain', { before });
  await lead('studies.arms');
  await lead('studies.list');
  await lead('studies.export', { study });
  await lead('studies.remove', { study });
  await lead('versions.remove', { version: before });
}

async function exchanging({ lead, size }: Walk) {
  for (const format of ['jsonl', 'csv', 'xlsx', 'feedback', 'release', 'brat'])
    await lead('essays.export', { format }, format);
  for (const format of ['label-studio', 'doccano']) await lead('essays.export', { format }, format);
  const names = recombined(size).map(({ id }) => [id, '']);
  const file = fileOf('gradebook.csv', toCsv([['id', 'Essay'], ...names]));
  await lead('gradebook.columns', { file });
  await lead('gradebook.fill', { file, column: 'Essay' });
  const files = [newEssays(100)];
  const discarded = await lead('import.preview', { files }, '100 essays');
  await lead('import.essay', { draft: discarded.draft, index: 0 });
  await lead('import.discard', { draft: discarded.draft });
  const { draft } = await lead('import.preview', { files }, '100 essays');
  await lead('import.commit', { draft }, '100 essays');
  await lead('essays.import', { files: [newEssays(200)] }, '100 more');
}

async function coordinating({ lead }: Walk) {
  await lead('team.board');
  await lead('team.add', { names: ['Newcomer'] });
  await lead('team.assign', { readers: READERS, reads: 2 });
  await lead('team.assign', { readers: READERS, reads: 3, preview: true }, 'a third read of all');
  await lead('team.handOver', { person: READERS[1] });
  await lead('team.update', { person: READERS[2], active: false });
  await lead('team.repeatPractice', { person: READER });
  const [{ key: essay }, { key: other }] = (await lead('essays.list')).rows;
  const { layout } = await lead('essays.get', { essay });
  await lead('essays.setBreak', { essay, at: layout.flat()[1][0], kind: 'none' });
  await lead('essays.setApart', { essay: other, whole: true });
  const [anchor] = await lead('essays.candidates', { perScore: 1 });
  await lead('essays.setUse', { essay: anchor.key, use: 'anchor' });

  await lead('setup.settings', { name: 'Renamed' });
  const { trait } = await lead('setup.trait', { name: 'Style', asked: false });
  await lead('setup.removeTrait', { trait });
  const { labels } = (await lead('project.overview', {}, 'after a change of set-up')).schemes
    .paragraph;
  labels[0].name = 'Opening';
  await lead('setup.scheme', { kind: 'paragraph', labels });
  await lead('setup.publishGuidelines', { text: 'Read each essay twice.' });
  await lead('setup.guidelines');
}

async function sharing({ lead, reader }: Walk) {
  await lead('sharing.choices');
  await lead('sharing.start', { host: '127.0.0.1', port: 0 });
  await lead('sharing.invite', { people: [READER] });
  await lead('sharing.status');
  await reader('sharing.welcome');
  await lead('sharing.revoke', { person: READER });
  await lead('sharing.stop');
  await lead('teams.list');
}

/** The reader scores an essay in a packet and, differently, in the project: that is a conflict. */
async function packets({ lead, reader, folder }: Walk) {
  await lead('packets.board');
  const packet = replyAsFile((await lead('packets.save', { readers: [READER] })).file);
  const { key: essay, scales, layout } = (await reader('annotate.open', { next: true })).reading;
  const labels = { sentence: { [rangeKey(layout[0][0])]: 'S' } };
  const score = (value: number) =>
    reader('annotate.save', {
      essay,
      change: { scores: { [Object.keys(scales)[0]]: value }, labels, submitted: true },
    });
  await score(2);
  await lead('projects.close');
  await reader('packets.open', { file: packet });
  await score(4);
  await reader('packets.copyStatus');
  const files = [replyAsFile(await reader('packets.return'))];
  await lead('projects.open', { folder });
  await lead('packets.merge', { files });
  const [conflict] = (await lead('packets.board')).conflicts;
  const which = { essay: conflict.essay, reader: conflict.reader };
  const among = (await lead('packets.conflict', which)).versions.map(({ id }) => id);
  await lead('packets.choose', { ...which, version: among[0], among });
}

async function keeping({ lead }: Walk) {
  await lead('backups.make');
  await lead('essays.erase', { essay: (await lead('essays.list')).rows[0].key });
  const { id } = (await lead('app.status')).project;
  const { points } = (await lead('backups.list')).projects.find(({ project }) => project === id);
  await lead('backups.restore', { project: id, time: points[0].time });
  await lead('projects.close');
  await lead('backups.delete', { project: id });
  await lead('projects.create', { name: 'New', lead: LEAD });
  await lead('projects.openSample');
}

export const STAGES = [
  reading,
  browsing,
  agreement,
  labeller,
  models,
  curating,
  exchanging,
  coordinating,
  sharing,
  packets,
  keeping,
];
