/** A project's rated word norms: a row for each kind, which names the document with its words. */
import type { NormView } from '#shared/api/style';
import { UserError } from '#shared/domain/errors';
import { NORM_KINDS } from '#shared/learning/style/norms';
import type { Norms } from '#shared/learning/system';
import type { State } from '#shared/log/state';
import { perProject } from './derived';
import type { Project } from './project';

export const normViews = (state: State): NormView[] =>
  NORM_KINDS.map((kind) => {
    const row = state.norms.get(kind);
    return { kind, rated: row && { file: row.file, words: row.words } };
  });

const loadedIn = perProject(() => ({ documents: '', norms: {} as Norms }));

/** What scoring systems take as `norms`. It is the same object until the norms change. */
export async function projectNorms(project: Project): Promise<Norms> {
  const rows = [...project.state.norms];
  const documents = rows.map(([, row]) => row.document).join();
  const known = loadedIn(project);
  if (known.documents === documents) return known.norms;
  const norms: Norms = {};
  for (const [kind, { document, file }] of rows) {
    const values = await project.store.readDocument<Norms[string]>(document);
    if (!values)
      throw new UserError(
        `The word norms from ${file} are missing from the project. Add that file again, or remove it.`,
        'storage',
      );
    norms[kind] = values;
  }
  Object.assign(known, { documents, norms });
  return norms;
}
