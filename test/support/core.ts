/** The core in a temporary folder, called as the window calls it: through `answer`. */
import { OWNER } from '#core/context';
import { answer, dispatch } from '#core/dispatch';
import { Workspace } from '#core/workspace';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { jsonLines, WORKER } from './built';

export const LEAD = 'Lead';

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'halfpoint-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function emptyCore() {
  const home = scratchFolder();
  const workspace = new Workspace({
    workerFile: WORKER,
    projectsFolder: home,
    settingsFolder: home,
  });
  onTestFinished(() => workspace.close());
  /** `as('Ana')('annotate.open')`. Replies pass through JSON, as they do over HTTP. */
  const as =
    (person?: string) =>
    async (method: string, input: object = {}): Promise<any> => {
      const reply = await answer(workspace, { method, input, person });
      if ('error' in reply) throw Object.assign(new Error(reply.error.message), reply.error);
      return reply.value === undefined ? undefined : JSON.parse(JSON.stringify(reply.value));
    };
  const owner = (method: string, input: object = {}): Promise<any> =>
    dispatch(workspace, OWNER, method as never, input as never);
  return { home, workspace, as, owner, lead: as(LEAD) };
}

export const fileOf = (name: string, content: string | Uint8Array) => ({
  name,
  bytes: Buffer.from(content),
});

export const recordsFile = (records: object[], name = 'essays.jsonl') => ({
  name,
  bytes: new TextEncoder().encode(jsonLines(records)),
});

/** A new project with a lead, these readers and these essays. */
export async function projectWith(records: object[], readers: string[] = [], options: object = {}) {
  const core = emptyCore();
  const { workspace, as, lead } = core;
  await as()('projects.create', { name: 'Test', lead: LEAD });
  if (readers.length) await lead('team.add', { names: readers });
  if (records.length) await lead('essays.import', { files: [recordsFile(records)], ...options });
  const state = () => workspace.project!.state;
  const keyOf = (id: string) => [...state().essays].find(([, essay]) => essay.id === id)![0];
  const trait = () => [...state().traits.keys()][0];
  /** Submits a score on the first trait, as Annotate would. */
  const score = (person: string, essay: string, value: number, change: object = {}) =>
    as(person)('annotate.save', {
      essay,
      change: { scores: { [trait()]: value }, submitted: true, ...change },
    });
  async function reopen() {
    const folder = workspace.project!.store.location;
    await as()('projects.close');
    await as()('projects.open', { folder });
  }
  return { ...core, state, keyOf, trait, score, reopen };
}
