/** Who a link's secret stands for. The project keeps only hashes, so a copy of it lets nobody in. */
import { UserError } from '#shared/domain/errors';
import type { State } from '#shared/log/state';
import { createHash, randomBytes } from 'node:crypto';

export const newSecret = (): string => randomBytes(24).toString('base64url');

/** A secret is 192 random bits, so neither salt nor a slow hash would add anything. */
export const hashOf = (secret: string): string => createHash('sha256').update(secret).digest('hex');

/** Someone who calls from another machine, known only by the hash of their link's secret. */
export class Guest {
  private readonly hash: string;

  constructor(secret: string) {
    this.hash = hashOf(secret);
  }

  /** Their key among the people, for as long as the link holds and they have not left. */
  personIn(state: State | undefined): string | undefined {
    for (const [person, { hash }] of state?.invitations ?? [])
      if (hash === this.hash && state!.people.get(person)?.active) return person;
    return undefined;
  }
}

export const uninvited = (): UserError =>
  new UserError(
    'This link does not let you in: it is incomplete, or was replaced or revoked. Ask your lead for a new one.',
    'uninvited',
  );
