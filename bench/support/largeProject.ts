/** A project as a long season of double scoring leaves it, with one event for each key press. */
import { openFolder } from '#core/projectFolder';
import { unitsOf } from '#shared/domain/layout';
import { pairKey } from '#shared/domain/lookup';
import { rangeKey } from '#shared/domain/marks';
import { seededRandom } from '#shared/math/random';
import { range } from 'es-toolkit';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { halfpoint, jsonLines } from '../../test/support/built';
import { ellipse } from '../../test/support/data';

export const LEAD = 'Lead';
export const READERS = range(12).map((index) => `Reader ${index + 1}`);
/** This share of each reader's essays is still to be read. */
const UNREAD = 0.03;

/** Essays of real length and wording: the paragraphs of one ELLIPSE essay, one taken from another. */
export function recombined(size: number, seed = 1) {
  const random = seededRandom(seed);
  const source = ellipse(Infinity);
  const pick = () => source[Math.floor(random() * source.length)];
  return range(size).map((index) => {
    const base = pick();
    const paragraphs = base.text.trim().split(/\n+/);
    const others = pick().text.trim().split(/\n+/);
    paragraphs[Math.floor(random() * paragraphs.length)] =
      others[Math.floor(random() * others.length)];
    return { id: `e${index}`, text: paragraphs.join('\n\n'), quality: base.scores.cohesion.final };
  });
}

function run(...args: string[]) {
  const { status, stderr } = halfpoint(...args);
  if (status !== 0) throw new Error(stderr);
}

/** Returns how many judgments it holds. Its checkpoint is not yet written. */
export async function makeLargeProject(folder: string, size: number): Promise<number> {
  const random = seededRandom(size);
  const essays = recombined(size);
  writeFileSync(
    `${folder}.jsonl`,
    jsonLines(essays.map(({ id, text }, at) => ({ id, text, set: `set ${at % 4}` }))),
  );
  run('import', folder, `${folder}.jsonl`, '--scale', '1:5:0.5');
  run('assign', folder, '--raters', READERS.join());
  const project = await openFolder(folder);
  const { state } = project;
  await project.close();

  const [trait] = state.traits.keys();
  let [clock, judgments] = [state.clock, 0];
  for (const [reader, reads] of state.readsByReader) {
    const writer = `bench${reader}`;
    let seq = 0;
    for (const read of reads.values()) {
      const key = pairKey(read.essay, reader);
      if (random() < UNREAD) continue;
      const essay = state.essays.get(read.essay)!;
      const patches: object[] = [];
      for (const kind of ['sentence', 'paragraph'] as const) {
        const offered =
          kind === 'sentence' ? essay.suggested.sentences.join('') : essay.suggested.outline;
        const openers = essay.layout.slice(1).map(([first]) => first);
        unitsOf(essay.layout, kind).forEach((unit, at) => {
          // A habit that the rules do not share, so that the labeller has something to learn.
          const usual = openers.includes(unit) ? 'M' : offered[at];
          const label = random() < 0.9 ? usual : kind === 'sentence' ? 'S' : 'B';
          patches.push({
            marks: { [kind]: { [rangeKey(unit)]: { label, suggested: offered[at] } } },
          });
        });
      }
      const score = essays[essay.number - 1].quality + Math.round((random() - 0.5) * 2.4) / 2;
      patches.push({ scores: { [trait]: Math.min(5, Math.max(1, score)) } });
      judgments += patches.length;
      patches[0] = { ...patches[0], status: 'started', guideline: 1, labeller: essay.labeller };
      patches.push({ status: 'submitted', submittedAt: 1.8e12 + clock * 1000 });
      const lines = patches.map((patch, at) => {
        const last = [`${writer}:${seq}`];
        const changes = [
          {
            table: 'places',
            key: reader,
            patch: at ? { index: at } : { essay: read.essay, kind: 'sentence', index: 0 },
            supersedes: seq ? last : undefined,
          },
          {
            table: 'reads',
            key,
            patch: { ...patch, activeMs: (at + 1) * 4000 },
            supersedes: at ? last : state.heads.get(`reads/${key}`),
          },
        ];
        return {
          writer,
          seq: ++seq,
          clock: ++clock,
          author: reader,
          time: 1.8e12 + clock * 1000,
          action: 'annotate.save',
          changes,
        };
      });
      appendFileSync(join(folder, 'log', `${writer}.jsonl`), jsonLines(lines));
    }
  }
  return judgments;
}
