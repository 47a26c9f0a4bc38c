import { z } from 'zod';
import type { UnitKind } from '../domain/layout';
import type { Code, Flag } from '../domain/rows';
import type { ReadingText } from './annotate';
import { file, key, type FileReply } from './fields';
import { method } from './method';

const MAX_FILES = 1000;

export interface SavedPackets {
  /** One reader's packet, or a zip of several. */
  file: FileReply;
  /** `left`: the essays in it that are still to be read. */
  readers: { name: string; left: number }[];
  /** Those who were asked for and have nothing to read. */
  without: string[];
}

export interface OpenedPacket {
  reader: string;
  /** `older`: the copy has taken in a newer packet, and was opened as it is. */
  outcome: 'created' | 'updated' | 'older';
  added: number;
  withdrawn: number;
  /** Essays that are back in the queue, because their score is not on a changed scale. */
  toRescore: number;
  hasNewGuidelines: boolean;
}

/** What a return adds. It counts and shows no score, so a lead who also reads stays blind. */
export interface ReturnSummary {
  file: string;
  reader: string;
  savedAt: number;
  submitted: number;
  /** Submitted before, and changed or taken back since. */
  changed: number;
  /** Begun or skipped. */
  drafts: number;
  practice: number;
  /** Of the above, those on reads that were taken from this reader in the meantime. */
  handedOver: number;
  flags: number;
  conflicts: number;
  /** Reads that the project has already. */
  known: number;
}

export interface Merge {
  returns: ReturnSummary[];
  /** Only in a preview: a merge refuses all if it refuses one. */
  refused: { file: string; reason: string }[];
}

export interface PacketBoard {
  /** Readers, and others who have been given essays. `unsent`: those that were given to them after their last packet. */
  readers: { key: string; name: string; savedAt?: number; returnedAt?: number; unsent: number }[];
  conflicts: { essay: string; title: string; reader: string; name: string }[];
  /** Conflicts on essays that the caller has yet to read. */
  withheld: number;
}

export interface VersionView {
  id: string;
  /** Whether it is the one that stands until the lead chooses. */
  stands: boolean;
  isSubmitted: boolean;
  isSkipped: boolean;
  submittedAt?: number;
  scores: Record<string, number>;
  code?: Code;
  note?: string;
  flag?: { kind: Flag; note: string };
  labels: Record<UnitKind, (string | null)[]>;
}

export interface Conflict extends ReadingText {
  versions: VersionView[];
}

export interface CopyStatus {
  /** Essays whose work has changed since the last return was saved. */
  unsent: number;
  /** Essays whose work stays here, because the lead's project has no record of sending them. */
  offRecord: number;
  returnedAt?: number;
}

export const packetMethods = {
  'packets.board': method('lead').returns<PacketBoard>(),
  /** Nobody can claim an essay offline, so this also assigns them their share of the open ones. */
  'packets.save': method('lead', {
    readers: z.array(key).min(1, 'Choose at least one reader.').max(MAX_FILES),
  }).returns<SavedPackets>(),
  /** All or nothing; a repeat adds nothing, and the order does not matter. */
  'packets.merge': method('lead', {
    files: z.array(file).min(1, 'Choose at least one file.').max(MAX_FILES),
    preview: z.boolean().default(false),
  }).returns<Merge>(),
  'packets.conflict': method('lead', { essay: key, reader: key }).returns<Conflict>(),
  /** `among`: the versions that the lead was shown. */
  'packets.choose': method('lead', {
    essay: key,
    reader: key,
    version: key,
    among: z.array(key).max(MAX_FILES),
  }).returns(),
  /** Makes or updates the reader's copy on this machine, and opens it. */
  'packets.open': method('app', { file }).returns<OpenedPacket>(),
  'packets.copyStatus': method('reader').returns<CopyStatus>(),
  /** In a reader's copy: all their work so far, as a file for the lead. */
  'packets.return': method('reader').returns<FileReply>(),
};
