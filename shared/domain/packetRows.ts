/** The rows of work that travels in packets and returns. They are part of the format. */
import type { Flag, Read, ReadKind } from './rows';

/** What a reader did with an essay, as it travels in packets and returns. */
export interface TravellingWork extends Pick<
  Read,
  'skippedAt' | 'submittedAt' | 'scores' | 'code' | 'marks' | 'note' | 'guideline' | 'activeMs'
> {
  status: 'started' | 'submitted';
  flag?: { kind: Flag; note: string };
  isPractice: boolean;
  isAided: boolean;
}

/** The events that made a version of a read: for each writer, the number of its last one. */
export type Lineage = Record<string, number>;

export interface Version {
  lineage: Lineage;
  /** Absent if the read has not been begun, or was taken away. */
  work?: TravellingWork;
}

/** A read that has travelled in a packet, as it stood when it last left or arrived. */
export interface PacketRead {
  lineage: Lineage;
  /** Of the judgment in it, to tell whether it has been changed here since. */
  digest: string;
  /** Versions from other machines that this one did not build on. */
  rivals?: Version[];
  /** In a reader's copy: the lead's project has no record of sending it, and would refuse it. */
  isOffRecord?: boolean;
  /** What only the lead's project knows of it. */
  kind?: ReadKind;
  labeller?: string;
}

/** In the lead's project: a person who has been given a packet. */
export interface PacketReader {
  /** Their packets hold it, and their returns are signed with it. */
  secret: string;
  savedAt: number;
  /** When they saved the newest return that has been taken in. */
  returnedAt?: number;
}

/** In a reader's copy: the newest packet that it has taken in, and when they last saved a return. */
export interface Origin extends PacketReader {
  project: string;
  reader: string;
  clock: number;
}
