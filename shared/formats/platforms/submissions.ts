/** What the names in a learning platform's download say about who handed in what. */
import { uniqBy } from 'es-toolkit';

export interface Submission {
  platform: 'Canvas' | 'Moodle' | 'Blackboard';
  /** The platform's id for the student. Moodle's holds for this assignment only. */
  id: string;
  /** Canvas runs it together in small letters, the family name first. */
  name?: string;
  isLate?: boolean;
  /** When it was handed in, in a form that sorts. */
  attempt?: string;
  /** A link is not an essay, and a receipt is one only if the student typed into its box. */
  kind: 'file' | 'link' | 'receipt';
}

const CANVAS =
  /^(?:([^\p{Lu}\s]+?)_)??(LATE_|late_)?(\d+|anon_[A-Za-z\d]+)_(?:(text|link)\.html$|\d{3,}_.)/u;
const MOODLE = /(?:^|\/)([^/]+)_(\d+)_assignsubmission_[a-z]+/;
const BLACKBOARD = /^(.+)_attempt_(\d{4}(?:-\d\d){5})(\.txt$|_)/;

/** A username may hold an underscore, so the assignment's name is what all the files share. */
function blackboardPrefix(stems: readonly string[]): string {
  let prefix = stems[0].slice(0, stems[0].lastIndexOf('_') + 1);
  while (prefix && !stems.every((stem) => stem.startsWith(prefix)))
    prefix = prefix
      .slice(0, prefix.lastIndexOf('_', prefix.length - 2) + 1)
      .slice(0, prefix.length - 1);
  return prefix;
}

/** For each path that is named as a platform names them. A student's own zip counts as a folder. */
export function submissionsIn(paths: readonly string[]): Map<string, Submission> {
  const found = new Map<string, Submission>();
  const matching = (pattern: RegExp) =>
    paths.flatMap((path) => {
      const match = path
        .split('/')
        .map((part) => pattern.exec(part))
        .find(Boolean);
      return match && !found.has(path) ? { path, match } : [];
    });

  for (const { path, match } of matching(MOODLE)) {
    // With groups or blind marking the name is “Group A-Ana Ruiz” or “Participant”.
    const name = /^participant$/i.test(match[1]) ? undefined : match[1].replaceAll('_', ' ');
    found.set(path, { platform: 'Moodle', id: match[2], name, kind: 'file' });
  }

  const blackboard = matching(BLACKBOARD);
  const prefix = blackboard.length ? blackboardPrefix(blackboard.map(({ match }) => match[1])) : '';
  for (const { path, match } of blackboard) {
    const [, stem, attempt, ending] = match;
    const id = stem.slice(prefix.length || stem.lastIndexOf('_') + 1);
    found.set(path, {
      platform: 'Blackboard',
      id,
      attempt,
      kind: ending === '_' ? 'file' : 'receipt',
    });
  }

  // Many a plain folder has names like `essay_12_2021_draft`: there, all share one “student”.
  const canvas = matching(CANVAS).filter(({ match }) => match[1] || match[3].startsWith('anon_'));
  const [names, ids] = [1, 3].map(
    (part) => uniqBy(canvas, ({ match }) => match[part] ?? match[3]).length,
  );
  if (2 * names > ids)
    for (const { path, match } of canvas) {
      const [, name, late, id, page] = match;
      found.set(path, {
        platform: 'Canvas',
        id,
        name,
        isLate: !!late,
        kind: page === 'link' ? 'link' : 'file',
      });
    }
  return found;
}

export interface Receipt {
  name?: string;
  isLate: boolean;
  /** What the student typed in place of attaching a file, as HTML. */
  typed?: string;
}

/** The text file that Blackboard adds to each attempt. */
export function readReceipt(text: string): Receipt {
  const [head, rest = ''] = text.replace(/\r\n?/g, '\n').split(/^Submission Field:\n/m);
  const typed = rest.split(/^Comments:$/m)[0].trim();
  return {
    name: /^[^:\n]{1,20}: (.{1,200}) \(/.exec(head)?.[1],
    isLate: /^Date Submitted:.*\blate\b/im.test(head),
    typed: typed && !typed.startsWith('There is no student submission text') ? typed : undefined,
  };
}
