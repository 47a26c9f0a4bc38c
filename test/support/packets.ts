/** A lead's project and readers' own machines, with files passing between them. */
import AdmZip from 'adm-zip';
import { madeUpEssays } from './built';
import { emptyCore, projectWith } from './core';

export const asFile = ({ name, base64 }) => ({ name, bytes: Buffer.from(base64, 'base64') });

export const unzipped = ({ bytes }): Record<string, string> =>
  Object.fromEntries(
    new AdmZip(bytes).getEntries().map((entry) => [entry.entryName, entry.getData().toString()]),
  );

export const contentOf = (file) => {
  const entries = unzipped(file);
  return JSON.parse(entries['packet.json'] ?? entries['return.json']);
};

export async function teamWith(records: object[] | number, readers = ['Ana', 'Ben']) {
  const essays = typeof records === 'number' ? madeUpEssays(records) : records;
  const project = await projectWith(essays, readers);
  const { lead, state } = project;
  const personKey = (name: string) => [...state().people].find(([, one]) => one.name === name)![0];
  return {
    ...project,
    personKey,
    assign: (names = readers, reads = 2) => lead('team.assign', { readers: names, reads }),
    packet: async (name: string) => asFile((await lead('packets.save', { readers: [name] })).file),
    merge: async (...files: object[]) => (await lead('packets.merge', { files })).returns,
    readOf: (essay: string, name: string) => state().reads.get(`${essay}/${personKey(name)}`),
  };
}

/** Another machine, on which this packet has been opened. */
export async function laptopWith(packet: object) {
  const { as, workspace, home } = emptyCore();
  const open = (file: object) => as()('packets.open', { file });
  const opened = await open(packet);
  const call = as(opened.reader);
  const state = () => workspace.project!.state;
  const save = (essay: string, change: object) => call('annotate.save', { essay, change });
  const score = (essay: string, value: number, change: object = {}) =>
    save(essay, { scores: { [[...state().traits.keys()][0]]: value }, submitted: true, ...change });
  const next = async () => (await call('annotate.open', { next: true })).reading;
  /** Scores the next essays, by default all, and gives their keys. */
  async function read(value: number, most = Infinity): Promise<string[]> {
    const keys: string[] = [];
    for (let reading; keys.length < most && (reading = await next()); keys.push(reading.key))
      await score(reading.key, value);
    return keys;
  }
  const sendBack = async () => asFile(await call('packets.return'));
  return { as, workspace, home, opened, open, call, state, save, score, next, read, sendBack };
}
