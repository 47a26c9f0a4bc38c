/** The one way into the core: finds the method, checks the caller and the input, and runs it. */
import type { Access } from '#shared/api/method';
import { callSchema, type Caller, type Reply } from '#shared/api/protocol';
import { METHODS, type InputOf, type MethodName, type OutputOf } from '#shared/api/table';
import { UserError } from '#shared/domain/errors';
import { findNamed } from '#shared/domain/lookup';
import { hasRole } from '#shared/domain/roles';
import type { Person } from '#shared/domain/rows';
import type { z } from 'zod';
import { OWNER, type AppContext, type PersonContext } from './context';
import { HANDLERS } from './handlers/table';
import { uninvited, type Guest } from './invitations';
import type { Project } from './project';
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

/** The command line, someone at this machine who says who they are, or a guest from another. */
type Who = typeof OWNER | (Caller & { guest?: Guest });

function identify(
  { state }: Project,
  who: Who,
): [key?: string, row?: Pick<Person, 'role' | 'active'>] {
  if (who === OWNER) return [OWNER, { role: 'lead', active: true }];
  if (!who.guest) return findNamed(state.people, who.person ?? '') ?? [];
  const person = who.guest.personIn(state);
  if (!person) throw uninvited();
  return [person, state.people.get(person)];
}

/** A guest's handlers see only that guest's jobs. */
const withJobsOf = (workspace: Workspace, person: string): Workspace =>
  new Proxy(workspace, {
    get: (target, name) => (name === 'jobs' ? target.jobs.of(person) : Reflect.get(target, name)),
  });

async function contextFor(
  workspace: Workspace,
  action: string,
  access: Access,
  who: Who,
): Promise<AppContext | PersonContext> {
  const isGuest = who !== OWNER && !!who.guest;
  if (isGuest && (access === 'app' || access === 'anyone'))
    throw new UserError(
      'That can be done only on the machine that holds the project.',
      'forbidden',
    );
  if (access === 'app') return { workspace };
  const { project } = workspace;
  if (!project) throw new UserError('No project is open. Open or create one first.', 'conflict');
  await project.refresh();
  const [person = OWNER, row] = identify(project, who);
  if (who !== OWNER && who.project && who.project !== project.id)
    throw new UserError('Another project has been opened since. Nothing was changed.', 'conflict');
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
    workspace: isGuest ? withJobsOf(workspace, person) : workspace,
    project,
    get state() {
      return project.state;
    },
    person,
    role: row?.role ?? 'reader',
    commit: (plan) => project.commit(person, action, plan),
  };
}

export async function dispatch<Name extends MethodName>(
  workspace: Workspace,
  who: Who,
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name>> {
  if (!Object.hasOwn(METHODS, name))
    throw new UserError(`There is no method “${name}”.`, 'notFound');
  const method = METHODS[name];
  const context = await contextFor(workspace, name, method.access, who);
  const handler = HANDLERS[name] as (context: AppContext, input: unknown) => OutputOf<Name>;
  return handler(context, parsed(method.input, input ?? {}));
}

/** Faults of the disk, the database or the program name this machine's paths: a guest gets none. */
export function replyFor(error: unknown, isGuest: boolean): Reply {
  if (!(error instanceof UserError)) {
    console.error(error);
    const cause = isGuest ? '' : ` (${String(error)})`;
    const message = `Something went wrong inside Halfpoint${cause}. Your saved work is safe.`;
    return { error: { message, code: 'internal' } };
  }
  const { message, code } = error;
  if (!isGuest || code !== 'storage') return { error: { message, code } };
  console.error(message);
  return { error: { message: 'The server cannot reach its storage. Tell your lead.', code } };
}

/** For doors that carry messages: takes a call as it came, and never throws. */
export async function answer(
  workspace: Workspace,
  message: unknown,
  guest?: Guest,
): Promise<Reply> {
  try {
    const { method, input, ...caller } = parsed(callSchema, message);
    const who = { ...caller, guest };
    return { value: await dispatch(workspace, who, method as MethodName, input as never) };
  } catch (error) {
    return replyFor(error, !!guest);
  }
}
