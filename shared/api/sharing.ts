import { z } from 'zod';
import { key } from './fields';
import { method } from './method';
import type { PersonChoice } from './projects';
import { MAX_PEOPLE } from './team';

export const TEAM_PORT = 8743;

/** Where a team reaches a shared project. */
export interface TeamAddress {
  /** Ends in a slash. */
  url: string;
  /** SHA-256, in hexadecimal, of a certificate that no authority vouches for. */
  fingerprint?: string;
}

export interface Invitee extends PersonChoice {
  /** When the link that now lets them in was made. */
  invitedAt?: number;
  /** Whether they have a page open on this server process. */
  isConnected: boolean;
}

export interface SharingStatus {
  /** Absent while sharing is off. */
  address?: TeamAddress;
  people: Invitee[];
}

/** An address of this machine that a project can be shared on. */
export interface Network {
  host: string;
  name: string;
}

export interface InvitationLink {
  name: string;
  link: string;
}

/** A project on another machine that the desktop app has joined. */
export interface JoinedTeam {
  id: string;
  name: string;
  person: string;
  url: string;
}

export interface Welcome {
  project: { id: string; name: string };
  person: string;
  name: string;
}

const NOT_A_PORT = 'A port is a whole number up to 65535.';
const port = z.int(NOT_A_PORT).min(0, NOT_A_PORT).max(65535, NOT_A_PORT);

export const sharingMethods = {
  /** The likeliest network comes first. Links last only while the address and port stay the same. */
  'sharing.choices': method('app').returns<{ networks: Network[]; port: number }>(),
  'sharing.start': method('app', { host: z.string().max(255), port }).returns(),
  'sharing.stop': method('app').returns(),
  'sharing.status': method('lead').returns<SharingStatus>(),
  /** A person has one link: a new one ends the old. Only its hash is kept, so it is shown once. */
  'sharing.invite': method('lead', {
    people: z.array(key).min(1, 'Choose someone to invite.').max(MAX_PEOPLE),
  }).returns<InvitationLink[]>(),
  'sharing.revoke': method('lead', { person: key }).returns(),
  /** Tells someone who came by a link where they are, and as whom. */
  'sharing.welcome': method('reader').returns<Welcome>(),

  /** Absent outside the desktop app. */
  'teams.list': method('app').returns<JoinedTeam[] | undefined>(),
  'teams.join': method('app', { link: z.string().max(2000) }).returns(),
  'teams.open': method('app', { id: key }).returns(),
  'teams.forget': method('app', { id: key }).returns(),
};
