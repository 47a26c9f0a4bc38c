import type { Method } from '#shared/api/method';
import type { Role } from '#shared/domain/rows';
import type { State } from '#shared/log/state';
import type { z } from 'zod';
import type { Plan } from './commitQueue';
import type { Project } from './project';
import type { Workspace } from './workspace';

/** The author of what the command line does. It has a lead's rights and no queue. */
export const OWNER = 'owner';

export interface AppContext {
  workspace: Workspace;
}

export interface ProjectContext extends AppContext {
  project: Project;
  /** Always the latest: read it again after an `await`. */
  readonly state: State;
  /** Stores edits as one event, under the caller's and the method's names. */
  commit(plan: Plan): Promise<void>;
}

export interface PersonContext extends ProjectContext {
  /** A key into the people, or `OWNER`. */
  person: string;
  role: Role;
}

type ContextFor<Access> = Access extends 'app'
  ? AppContext
  : Access extends 'anyone'
    ? ProjectContext
    : PersonContext;

/** The handlers for a group of methods. Their input is already checked, and so is the role. */
export type Handlers<Methods> = {
  [Name in keyof Methods]: Methods[Name] extends Method<infer Access, infer Input, infer Output>
    ? (context: ContextFor<Access>, input: z.output<Input>) => Output | Promise<Output>
    : never;
};
