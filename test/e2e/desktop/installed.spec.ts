/** The ways in which people get Halfpoint, each tried away from the checkout. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../support/built';
import { expect, test } from './desktop';

const SAMPLE = join(ROOT, 'resources/sample/essays.jsonl');

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

const SOURCES = {
  'npm pack'(home: string) {
    run(ROOT, 'npm', 'pack', '--ignore-scripts', '--pack-destination', home);
    return join(
      home,
      readdirSync(home).find((name) => name.endsWith('.tgz'))!,
    );
  },
  'a git URL': () => `git+file://${ROOT}`,
};

for (const [name, source] of Object.entries(SOURCES))
  test(`the command line installs from ${name} and does the main job`, ({ home }) => {
    test.setTimeout(600_000);
    const place = join(home, 'user');
    mkdirSync(place);
    writeFileSync(join(place, 'package.json'), '{}');
    run(place, 'npm', 'install', source(home));
    expect(
      readdirSync(join(place, 'node_modules')).filter((entry) => !entry.startsWith('.')),
    ).toEqual(['halfpoint']);
    const halfpoint = (...args: string[]) =>
      run(place, join(place, 'node_modules/.bin/halfpoint'), ...args);
    halfpoint('import', 'project', SAMPLE);
    expect(
      JSON.parse(halfpoint('agreement', 'project', '--json')).statistics.exact.value,
    ).toBeCloseTo(16 / 41);
    halfpoint('train', 'project', '--system', 'Rlsa', '--out', 'model');
    expect(halfpoint('score', 'model', SAMPLE, '--json').trim().split('\n')).toHaveLength(60);
  });
