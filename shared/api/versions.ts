import type { FrozenVersion, Study } from '../domain/curation';
import type { Changes, ScoreChange } from '../versions/goldVersion';
import { key, name, seed, type FileReply } from './fields';
import { method } from './method';

export interface VersionView extends FrozenVersion {
  key: string;
}

export interface StudyView extends Study {
  key: string;
}

export interface Differences extends Changes {
  scores: (ScoreChange & { id: string; title: string })[];
  /** Essays left out because the caller has yet to read them. */
  withheld: number;
}

/** Versions go by key or name. Without `after`, the gold data as it is now. */
const pair = { before: key, after: key.optional(), trait: key.optional() };
const training = { system: key.optional(), seed };

export const versionMethods = {
  /** The oldest first. */
  'versions.list': method('adjudicator').returns<VersionView[]>(),
  'versions.freeze': method('lead', { name }).returns<VersionView>(),
  'versions.remove': method('lead', { version: key }).returns(),
  'versions.compare': method('adjudicator', pair).returns<Differences>(),
  'studies.retrain': method('lead', { ...pair, ...training }).returns<StudyView>(),
  'studies.arms': method('lead', { trait: key.optional(), ...training }).returns<StudyView>(),
  /** The newest first. */
  'studies.list': method('adjudicator', { trait: key.optional() }).returns<StudyView[]>(),
  'studies.remove': method('lead', { study: key }).returns(),
  'studies.export': method('adjudicator', { study: key }).returns<FileReply>(),
};
