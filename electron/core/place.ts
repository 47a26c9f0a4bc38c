import { resolve } from 'node:path';
import type { Project } from './project';
import { openFolder } from './projectFolder';

export const isDatabase = (place: string): boolean => /^postgres(ql)?:\/\//i.test(place);

/** A project by its folder or its database's address. */
export const openPlace = async (place: string): Promise<Project> =>
  isDatabase(place)
    ? (await import('./projectDatabase')).openDatabase(place)
    : openFolder(resolve(place));
