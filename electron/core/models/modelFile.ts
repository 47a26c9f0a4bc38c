/** A trained model as one JSON file. docs/models.md describes the format. */
import { UserError } from '#shared/domain/errors';
import type { UnitKind } from '#shared/domain/layout';
import type { Scheme } from '#shared/domain/rows';
import { LABELLER_VERSION, type Labeller } from '#shared/labelling/learned/labeller';
import { SYSTEMS } from '#shared/learning/catalogue';
import type { Arm } from '#shared/learning/evaluation/dataset';
import type { TrainedModel } from '#shared/learning/model';
import { createHash } from 'node:crypto';
import type { InputFile } from '../files/input';
import { fromJson, toJson } from './typedArrays';

const FORMAT = 'halfpoint-model';
const FORMAT_VERSION = 1;
const MAX_BYTES = 400 * 2 ** 20;

export interface ModelContent extends TrainedModel {
  trait: string;
  essays: number;
  arm: Arm;
  /** Sets on a scale of their own that had too few scores for a part. */
  untrainedSets: string[];
  schemes: Record<UnitKind, Scheme>;
  /** What made the suggestions that it was trained on, and so labels the essays that it scores. */
  labeller: Labeller;
  labellerVersion: number;
}

export interface ModelFile {
  format: typeof FORMAT;
  formatVersion: number;
  checksum: string;
  /** With each typed array as `{ $array, base64 }`. */
  model: ModelContent;
}

const checksumOf = (json: string) => createHash('sha256').update(json).digest('hex');

export function encodeModel(content: ModelContent): ModelFile {
  const json = toJson(content);
  const model = JSON.parse(json);
  return { format: FORMAT, formatVersion: FORMAT_VERSION, checksum: checksumOf(json), model };
}

export const decodeModel = ({ model }: ModelFile): ModelContent => fromJson(JSON.stringify(model));

/** A file that the user brought. */
export function readModelFile({ name, bytes }: InputFile): ModelFile {
  const text = new TextDecoder().decode(bytes.subarray(0, MAX_BYTES));
  if (bytes.length > MAX_BYTES || !text.slice(0, 200).includes(`"${FORMAT}"`))
    throw new UserError(
      `${name} is not a Halfpoint model. Choose a file saved from the Models screen or by “train”.`,
    );
  const damaged = new UserError(`${name} is damaged or has been edited. Copy or save it again.`);
  let file: Partial<ModelFile>;
  try {
    file = JSON.parse(text);
  } catch {
    throw damaged;
  }
  const tooNew = new UserError(`${name} was made by a newer Halfpoint. Update this one to use it.`);
  if (file.formatVersion !== FORMAT_VERSION) throw tooNew;
  if (!file.model || file.checksum !== checksumOf(JSON.stringify(file.model))) throw damaged;
  if (!SYSTEMS.some(({ name }) => name === file.model!.system)) throw tooNew;
  if (file.model.labellerVersion !== LABELLER_VERSION)
    throw new UserError(`${name} was made by another version of Halfpoint. Train it again.`);
  return file as ModelFile;
}
