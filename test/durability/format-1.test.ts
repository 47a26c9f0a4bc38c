/** Files that Halfpoint 0.1 made from the sample, with what it read from them then. Never remake them. */
import AdmZip from 'adm-zip';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { halfpoint, ROOT } from '../support/built';
import { emptyCore, scratchFolder } from '../support/core';

const parse = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

function unpacked() {
  const folder = scratchFolder();
  new AdmZip(join(ROOT, 'test/fixtures/format-1/project-and-models.zip')).extractAllTo(folder);
  const at = (name: string) => join(folder, name);
  return { at, recorded: (name: string) => parse(readFileSync(at(name), 'utf8')) };
}

test('a project of format 1 opens whole', async () => {
  const { at, recorded } = unpacked();
  const { as, owner } = emptyCore();
  await as()('projects.open', { folder: at('project') });
  expect(parse((await owner('essays.export')).text)).toMatchObject(recorded('export.jsonl'));
  expect((await as('Lead')('annotate.open')).reading.work.note).toBe('A draft.');
  expect(await owner('versions.list')).toMatchObject([{ name: 'First', scores: 42 }]);
  const [run] = await owner('runs.list');
  await owner('runs.get', { run: run.key });
  expect((await owner('models.scores')).total).toBeGreaterThanOrEqual(10);
});

test.each(['Rlsa', 'combined', 'style-linear'])(
  'a %s model of format 1 gives the scores that it gave',
  (system) => {
    const { at, recorded } = unpacked();
    const { stdout } = halfpoint('score', at(`${system}.model`), at('export.jsonl'), '--json');
    const then = recorded(`${system}.scores.jsonl`);
    expect(then).toHaveLength(60);
    expect(parse(stdout)).toMatchObject(
      then.map(({ id, score, raw }) => ({ id, score, raw: expect.closeTo(raw, 4) })),
    );
  },
);
