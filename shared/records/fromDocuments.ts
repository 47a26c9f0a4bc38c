/** An essay for each document, with its student where a platform's names or a roster tell. */
import { countBy, groupBy, maxBy, uniq } from 'es-toolkit';
import type { LeftOut, RosterReport } from '../api/importing';
import { htmlText } from '../formats/documents/html';
import { studentFinder, type Student } from '../formats/platforms/roster';
import { readReceipt, submissionsIn, type Submission } from '../formats/platforms/submissions';
import { STUDENT_ID } from '../formats/record';
import { statedName } from '../text/names';
import { ofKind, type Candidate, type ParsedFile } from './parsedFile';

interface HandIn {
  path: string;
  /** Absent if the file cannot be read, or is no essay. */
  content?: { text: string; notes: string[] };
  submission?: Submission;
  student?: Student;
  /** The name that the essay itself gives. */
  stated?: string;
}

const stemOf = (path: string): string => path.replace(/\.\w{1,8}$/, '');
const lastParts = (path: string, parts: number): string => path.split('/').slice(-parts).join('/');

/** A file's name, with as many of its folders as tell it from the others. */
function idsFor(handIns: readonly HandIn[]): string[] {
  const ids = handIns.map(({ path, submission }) => {
    const isInOwnFolder =
      submission?.platform === 'Moodle' && !lastParts(path, 1).includes('_assignsubmission_');
    return lastParts(stemOf(path), isInOwnFolder ? 2 : 1).replace(/_assignsubmission_[a-z]+_?/, '');
  });
  for (const parts of [2, 3, Infinity]) {
    const times = countBy(ids, (id) => ` ${id}`);
    ids.forEach((id, i) => {
      const { path } = handIns[i];
      if (times[` ${id}`] > 1)
        ids[i] = parts === Infinity ? lastParts(path, 3) : lastParts(stemOf(path), parts);
    });
  }
  return ids;
}

function handInsOf(files: readonly ParsedFile[], leftOut: LeftOut[]): HandIn[] {
  const own = ofKind(files, 'document', 'problem');
  const submissions = submissionsIn(own.map(({ path }) => path));
  const receipts = new Map<string, ReturnType<typeof readReceipt>>();
  const attemptOf = ({ id, attempt }: Submission) => `${id} ${attempt}`;
  const handIns = own.map((file): HandIn => {
    const { path } = file;
    const submission = submissions.get(path);
    if (file.kind === 'problem') return { path, submission };
    if (!submission || submission.kind === 'file') return { path, submission, content: file };
    if (submission.kind === 'link') {
      leftOut.push({
        source: path,
        reason: 'It is only a link. Download the essay, and import that.',
      });
      return { path, submission };
    }
    const receipt = readReceipt(file.text);
    receipts.set(attemptOf(submission), receipt);
    if (receipt.typed) return { path, submission, content: htmlText(path, receipt.typed) };
    leftOut.push({ source: path, reason: 'It is Blackboard’s receipt, not an essay.' });
    return { path, submission };
  });
  for (const { submission } of handIns) {
    const receipt = submission && receipts.get(attemptOf(submission));
    if (receipt) Object.assign(submission, { name: receipt.name, isLate: receipt.isLate });
  }
  return handIns;
}

function matchStudents(handIns: readonly HandIn[], students: readonly Student[]): void {
  const find = studentFinder(students);
  for (const handIn of handIns) {
    const { path, submission, content, stated } = handIn;
    const firstLine = /^\s*(.{0,60})$/m.exec(content?.text.slice(0, 200) ?? '');
    handIn.student = submission
      ? find(submission)
      : (find({ file: lastParts(stemOf(path), 1) }) ??
        find({ name: lastParts(path, 2).split('/')[0] }) ??
        (stated ? find({ name: stated }) : undefined) ??
        (firstLine?.index === 0 ? find({ name: firstLine[1] }) : undefined));
  }
}

const nameOf = ({ student, submission }: HandIn) => student?.name ?? submission?.name;
const isLate = ({ student, submission }: HandIn) => student?.isLate || submission?.isLate;

function reportOn(
  byStudent: HandIn[][],
  handIns: readonly HandIn[],
  students?: readonly Student[],
): RosterReport {
  const who = (fits: (own: HandIn[]) => boolean) =>
    byStudent.filter(fits).map(([first]) => nameOf(first) ?? first.submission!.id);
  const found = new Set(handIns.map(({ student }) => student));
  const strangers = handIns.filter(({ student, content }) => content && !student);
  return {
    students: students?.length,
    missing: students?.filter((student) => !found.has(student)).map(({ name }) => name) ?? [],
    late: who((own) => own.some(isLate)),
    twice: who((own) => own.filter(({ content }) => content).length > 1),
    unreadable: who((own) => !own.some(({ content }) => content)),
    unmatched: students ? uniq(strangers.map(({ path }) => path)) : [],
  };
}

export function fromDocuments(files: readonly ParsedFile[], students?: readonly Student[]) {
  const leftOut: LeftOut[] = [];
  const handIns = handInsOf(files, leftOut);
  for (const handIn of handIns) handIn.stated = handIn.content && statedName(handIn.content.text);
  if (students) matchStudents(handIns, students);
  const known = handIns.filter(({ student, submission }) => student ?? submission);
  const places = new Map(students?.map((student, i) => [student, i]));
  const byStudent = Object.values(
    groupBy(known, ({ student, submission }) =>
      student ? `#${places.get(student)}` : `@${submission!.id}`,
    ),
  );

  const superseded = new Set<HandIn>();
  for (const own of byStudent) {
    const attempts = own.filter(({ content, submission }) => content && submission?.attempt);
    const last = maxBy(attempts, ({ submission }) =>
      Number(submission!.attempt!.replaceAll('-', '')),
    );
    for (const handIn of attempts)
      if (handIn.submission!.attempt !== last!.submission!.attempt) superseded.add(handIn);
  }

  const essays = handIns.filter(({ content }) => content);
  const ids = idsFor(essays);
  const candidates = essays.map((handIn, i): Candidate => {
    const { path, content, submission, student, stated } = handIn;
    const studentId = submission?.id ?? student?.ids[0];
    const columns = {
      ...student?.columns,
      ...(studentId && { [STUDENT_ID]: studentId }),
      ...(isLate(handIn) && { late: 'yes' }),
    };
    return {
      source: path,
      record: { id: ids[i], text: content!.text, student: nameOf(handIn) ?? stated, columns },
      isStudentStated: !nameOf(handIn) && !!stated,
      notes: content!.notes,
      leftOut: superseded.has(handIn) ? 'The student made a later attempt.' : undefined,
    };
  });
  const roster = students || known.length ? reportOn(byStudent, handIns, students) : undefined;
  return { candidates, leftOut, roster };
}
