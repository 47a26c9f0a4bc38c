/** The one way into the core: finds the method, checks the caller and the input, and runs it. */
import type { Access } from '#shared/api/method';
import { callSchema, type Caller, type Reply } from '#shared/api/protocol';
import { METHODS, type InputOf, type MethodName, type OutputOf } from '#shared/api/table';
import { UserError } from '#shared/domain/errors';
import { findNamed } from '#shared/domain/lookup';
import { hasRole } from '#shared/domain/roles';
import type { z } from 'zod';
import { OWNER, type AppContext, type PersonContext } from './context';
import { HANDLERS } from './handlers/table';
import type { Workspace } from './workspace';

function parsed<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  // Our own messages are whole sentences; the library's need the field to make sense.
  throw new UserError(
    message.endsWith('.') ? message : `${path.join('.') || 'input'}: ${message}.`,
  );
}

function contextFor(
  workspace: Workspace,
  action: string,
  access: Access,
  caller: Caller | typeof OWNER,
): AppContext | PersonContext {
  if (access === 'app') return { workspace };
  const { project } = workspace;
  if (!project) throw new UserError('No project is open. Open or create one first.', 'conflict');
  if (caller !== OWNER && caller.project && caller.project !== project.id)
    throw new UserError('Another project has been opened since. Nothing was changed.', 'conflict');
  const [person, row] =
    caller === OWNER
      ? [OWNER, { role: 'lead' as const, active: true }]
      : (findNamed(project.state.people, caller.person ?? '') ?? []);
  if (access !== 'anyone') {
    if (!row) throw new UserError('Choose who you are first.', 'forbidden');
    if (!row.active) throw new UserError('You have left this project. Ask its lead.', 'forbidden');
    if (!hasRole(row.role, access))
      throw new UserError(
        `Only ${access === 'lead' ? 'a lead' : 'a lead or adjudicator'} can do that.`,
        'forbidden',
      );
  }
  return {
    workspace,
    project,
    get state() {
      return project.state;
    },
    person: person ?? OWNER,
    role: row?.role ?? 'reader',
    commit: (plan) => project.commit(person ?? OWNER, action, plan),
  };
}

export async function dispatch<Name extends MethodName>(
  workspace: Workspace,
  caller: Caller | typeof OWNER,
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name>> {
  if (!Object.hasOwn(METHODS, name))
    throw new UserError(`There is no method “${name}”.`, 'notFound');
  const method = METHODS[name];
  const context = contextFor(workspace, name, method.access, caller);
  const handler = HANDLERS[name] as (context: AppContext, input: unknown) => OutputOf<Name>;
  return handler(context, parsed(method.input, input ?? {}));
}

/** For doors that carry messages: takes a call as it came, and never throws. */
export async function answer(workspace: Workspace, message: unknown): Promise<Reply> {
  try {
    const { method, input, ...caller } = parsed(callSchema, message);
    return { value: await dispatch(workspace, caller, method as MethodName, input as never) };
  } catch (error) {
    if (error instanceof UserError) return { error: { message: error.message, code: error.code } };
    console.error(error);
    const message = `Something went wrong inside Halfpoint (${String(error)}). Your saved work is safe.`;
    return { error: { message, code: 'internal' } };
  }
}
