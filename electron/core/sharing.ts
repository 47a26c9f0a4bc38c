/** What the core asks of the doors that share a project, and that join someone else's. */
import type { JoinedTeam, Network, TeamAddress } from '#shared/api/sharing';
import type { Workspace } from './workspace';

/** A project that is being shared. */
export interface Sharing {
  address: TeamAddress;
  isConnected(person: string): boolean;
  close(): void;
}

export interface TeamServer {
  choices(workspace: Workspace): Promise<{ networks: Network[]; port: number }>;
  share(workspace: Workspace, place: { host: string; port: number }): Promise<void>;
}

export interface Teams {
  list(): Promise<JoinedTeam[]>;
  join(link: string): Promise<void>;
  open(id: string): Promise<void>;
  forget(id: string): Promise<void>;
}
