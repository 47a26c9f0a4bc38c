/** The whole interface of the core. The window, HTTP and the command line all call these. */
import type { z } from 'zod';
import { adjudicateMethods } from './adjudicate';
import { agreementMethods } from './agreement';
import { annotateMethods } from './annotate';
import { backupMethods } from './backups';
import { dutyMethods } from './duties';
import { essayMethods } from './essays';
import { exchangeMethods } from './exchange';
import { importMethods } from './importing';
import { jobMethods } from './jobs';
import { labellerMethods } from './labeller';
import { modelMethods } from './models';
import { runMethods } from './runs';
import { packetMethods } from './packets';
import { projectMethods } from './projects';
import { searchMethods } from './search';
import { setupMethods } from './setup';
import { sharingMethods } from './sharing';
import { styleMethods } from './style';
import { suspectMethods } from './suspects';
import { teamMethods } from './team';
import { versionMethods } from './versions';

export const METHODS = {
  ...projectMethods,
  ...backupMethods,
  ...jobMethods,
  ...annotateMethods,
  ...essayMethods,
  ...importMethods,
  ...exchangeMethods,
  ...adjudicateMethods,
  ...agreementMethods,
  ...teamMethods,
  ...packetMethods,
  ...sharingMethods,
  ...setupMethods,
  ...labellerMethods,
  ...searchMethods,
  ...modelMethods,
  ...dutyMethods,
  ...runMethods,
  ...styleMethods,
  ...suspectMethods,
  ...versionMethods,
};

export type MethodName = keyof typeof METHODS;
export type InputOf<Name extends MethodName> = z.input<(typeof METHODS)[Name]['input']>;
export type OutputOf<Name extends MethodName> = NonNullable<(typeof METHODS)[Name]['output']>[0];
