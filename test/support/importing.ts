import { strFromU8, unzipSync } from 'fflate';
import { fileOf, projectWith } from './core';

export const recordsIn = (jsonLines: string): any[] =>
  jsonLines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** A project to `add` files to, by their names, and to read `all` the records of. */
export async function emptyProject() {
  const core = await projectWith([], ['Rita']);
  const add = (files: Record<string, any>, choices = {}) =>
    core.owner('essays.import', {
      files: Object.entries(files).map(([name, content]) => fileOf(name, content)),
      ...choices,
    });
  const all = async () => recordsIn((await core.owner('essays.export')).text);
  return { ...core, add, all };
}

export const bytesOf = (reply) =>
  'text' in reply ? Buffer.from(reply.text) : Buffer.from(reply.base64, 'base64');

export async function importedFrom(files, choices = {}) {
  const { owner } = await projectWith([]);
  await owner('essays.import', { files, ...choices });
  return recordsIn((await owner('essays.export')).text);
}

export const unzipped = (reply): Record<string, string> =>
  Object.fromEntries(
    Object.entries(unzipSync(bytesOf(reply))).map(([path, bytes]) => [path, strFromU8(bytes)]),
  );
