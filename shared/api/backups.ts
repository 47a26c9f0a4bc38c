import { z } from 'zod';
import { method } from './method';

export interface BackupPoint {
  time: number;
  essays: number;
  /** Submitted reads. */
  reads: number;
}

export interface BackupList {
  /** The project's id, with a number after it for each further copy of the project. */
  project: string;
  name: string;
  folder: string;
  /** Newest first. */
  points: BackupPoint[];
}

const project = z.string().regex(/^[a-z0-9]+$/);

/** Backups belong to the machine, so that a project which no longer opens can be restored. */
export const backupMethods = {
  'backups.list': method('app').returns<{
    folder: string;
    projects: BackupList[];
    /** Why the last automatic backup failed. */
    problem?: string;
  }>(),
  'backups.make': method('app').returns(),
  /** Makes and opens a new project as it was then. Nothing is overwritten. */
  'backups.restore': method('app', { project, time: z.number() }).returns<{ folder: string }>(),
  'backups.delete': method('app', { project }).returns(),
};
