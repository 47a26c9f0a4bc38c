import type { Trait } from '../domain/rows';
import type { Schemes } from '../domain/scheme';
import type { EssayRecord } from '../formats/record';

/** The files of a zip. */
export type Bundle = [path: string, content: string][];

/** What every export is made from. */
export interface Corpus {
  name: string;
  /** Who wrote and labelled a sample project. */
  notice?: string;
  records: EssayRecord[];
  schemes: Schemes;
  traits: Trait[];
}
