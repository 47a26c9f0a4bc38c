import { z } from 'zod';
import type { UnitKind } from '../domain/layout';
import type { Guideline, Role, Scheme, Settings, Trait } from '../domain/rows';
import { key, name } from './fields';
import { method } from './method';

export interface RecentProject {
  folder: string;
  name: string;
  /** Who last worked in it on this machine. */
  person?: string;
}

export interface AppStatus {
  /** `isCopy`: it is one reader's copy, made from a packet. */
  project?: RecentProject & { id: string; isCopy: boolean };
  recent: RecentProject[];
  projectsFolder: string;
  hasDialogs: boolean;
}

export interface PersonChoice {
  key: string;
  name: string;
  role: Role;
}

/** What every screen needs to know. */
export interface Overview {
  me: PersonChoice;
  settings: Settings;
  traits: (Trait & { key: string })[];
  schemes: Record<UnitKind, Scheme>;
  guideline: Guideline;
  /** For a reader, `essays` counts their own and the rest is empty. */
  counts: { queue: number; essays: number; adjudicate: number; suspects: number; flags: number };
  sets: string[];
  columns: string[];
}

const folder = z.string().min(1, 'Choose a folder.').max(4096);

export const projectMethods = {
  'app.status': method('app').returns<AppStatus>(),
  'app.chooseFolder': method('app', { purpose: z.enum(['open', 'create']) }).returns<{
    folder?: string;
  }>(),
  /** The project gets a folder of its own inside `parent`. */
  'projects.create': method('app', { name, lead: name, parent: folder.optional() }).returns(),
  'projects.open': method('app', { folder }).returns(),
  'projects.openSample': method('app').returns(),
  'projects.close': method('app').returns(),
  'people.choices': method('anyone').returns<PersonChoice[]>(),
  /** The same list for screens inside a project, which may be on another machine. */
  'people.list': method('adjudicator').returns<PersonChoice[]>(),
  /** A new name joins as a reader, or as the lead of a project that has none. */
  'people.join': method('anyone', { name }).returns<PersonChoice>(),
  'people.choose': method('anyone', { person: key }).returns(),
  'project.overview': method('reader').returns<Overview>(),
};
