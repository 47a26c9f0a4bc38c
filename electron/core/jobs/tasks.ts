import type { ContentCache } from '#shared/learning/cache';
import type { Threads } from '#shared/learning/threads';
import { piece } from './helpers';

/** What a task is given beside its input. */
export interface Job {
  progress(share: number, note?: string): void;
  /** Lives as long as the thread. */
  cache: ContentCache;
  threads: Threads;
}

/** Input and output are copied between threads, so they hold no functions or class instances. */
export type Task = (input: never, job: Job) => unknown;

/**
 * Everything that runs on a worker thread, each loaded on first use. Tasks whose names begin alike
 * (`models.`) return to the same thread when it is free, and so find its cache warm.
 */
export const TASKS = {
  piece: async () => piece,
  'models.evaluate': async () => (await import('../models/tasks')).evaluateTask,
  'models.train': async () => (await import('../models/tasks')).trainTask,
  'models.score': async () => (await import('../models/tasks')).scoreTask,
  'models.explain': async () => (await import('../models/explainTask')).explainTask,
  'models.teachingOrder': async () =>
    (await import('#shared/learning/combined/teaching')).teachingOrder,
  'models.check': async () => (await import('../models/tasks')).checkTask,
  'models.scoreFiles': async () => (await import('../models/scoreFiles')).scoreFiles,
  'export.write': async () => (await import('../files/writeExport')).writeExport,
  'export.gradebookColumns': async () => (await import('../files/gradebookFile')).gradebookColumns,
  'export.gradebook': async () => (await import('../files/gradebookFile')).fillGradebook,
  'models.suspects': async () => (await import('../suspects/tasks')).scoresTask,
  'models.retrain': async () => (await import('../versions/tasks')).retrainTask,
  'models.arms': async () => (await import('../versions/tasks')).armsTask,
  'suspects.labels': async () => (await import('../suspects/tasks')).labelsTask,
  'import.read': async () => (await import('../readImport')).readImport,
  'labeller.teach': async () => (await import('../labeller/tasks')).teachTask,
  'labeller.suggest': async () => (await import('../labeller/tasks')).suggestTask,
  'rules.audit': async () => (await import('#shared/labelling/audit')).auditRules,
  'rules.preview': async () => (await import('#shared/labelling/audit')).previewRules,
  readNorms: async () => (await import('../files/readNorms')).readNorms,
  'agreement.scores': async () => (await import('#shared/agreement/trait')).traitAgreement,
  'agreement.fairScores': async () => (await import('#shared/agreement/fairScores')).fairScores,
  'labels.agreement': async () => (await import('#shared/agreement/labels')).labelResults,
  'agreement.feedback': async () => (await import('#shared/agreement/feedback')).feedback,
  'agreement.table': async () => (await import('../files/measureTable')).measureTable,
} satisfies Record<string, () => Promise<Task>>;

export type TaskName = keyof typeof TASKS;
type TaskOf<Name extends TaskName> = Extract<Awaited<ReturnType<(typeof TASKS)[Name]>>, Task>;
export type TaskInput<Name extends TaskName> = Parameters<TaskOf<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<TaskOf<Name>>>;
