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
