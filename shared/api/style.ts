import { z } from 'zod';
import type { FamilyId, Feature, Highlight } from '../learning/style/family';
import { NORM_KINDS, type NormKind } from '../learning/style/norms';
import { file, key } from './fields';
import { method } from './method';

export interface NormView {
  kind: NormKind;
  /** Absent while the stand-in is in use. */
  rated?: { file: string; words: number };
}

export interface ProfileFeature extends Feature {
  value: number;
  median: number;
  /** The share of the compared essays with a lower value, counting half of those with the same. */
  rank: number;
}

export interface StyleProfile {
  text: string;
  /** How many of the project's essays the medians and ranks come from. */
  compared: number;
  norms: NormView[];
  families: { family: FamilyId; features: ProfileFeature[]; highlights: Highlight[] }[];
}

export const styleMethods = {
  'norms.list': method('lead').returns<NormView[]>(),
  /** Each file replaces the stand-in, or an earlier file, of the kind that it turns out to hold. */
  'norms.add': method('lead', {
    files: z.array(file).min(1, 'Choose at least one file.').max(10, 'Choose at most ten files.'),
  }).returns<NormView[]>(),
  'norms.remove': method('lead', { kinds: z.array(z.enum(NORM_KINDS)) }).returns(),
  'style.profile': method('adjudicator', { essay: key }).returns<StyleProfile>(),
};
