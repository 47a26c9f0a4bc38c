import type { METHODS } from '#shared/api/table';
import type { Handlers } from '../context';
import { adjudicateHandlers } from './adjudicate';
import { agreementHandlers } from './agreement';
import { annotateHandlers } from './annotate';
import { backupHandlers } from './backups';
import { dutyHandlers } from './duties';
import { essayHandlers } from './essays';
import { exchangeHandlers } from './exchange';
import { importHandlers } from './importing';
import { jobHandlers } from './jobs';
import { labellerHandlers } from './labeller';
import { modelHandlers } from './models';
import { runHandlers } from './runs';
import { packetHandlers } from './packets';
import { projectHandlers } from './projects';
import { searchHandlers } from './search';
import { setupHandlers } from './setup';
import { sharingHandlers } from './sharing';
import { styleHandlers } from './style';
import { suspectHandlers } from './suspects';
import { teamHandlers } from './team';
import { versionHandlers } from './versions';

/** A method without a handler, or with one of the wrong shape, does not compile. */
export const HANDLERS: Handlers<typeof METHODS> = {
  ...projectHandlers,
  ...backupHandlers,
  ...jobHandlers,
  ...annotateHandlers,
  ...essayHandlers,
  ...importHandlers,
  ...exchangeHandlers,
  ...adjudicateHandlers,
  ...agreementHandlers,
  ...teamHandlers,
  ...packetHandlers,
  ...sharingHandlers,
  ...setupHandlers,
  ...labellerHandlers,
  ...searchHandlers,
  ...modelHandlers,
  ...dutyHandlers,
  ...runHandlers,
  ...styleHandlers,
  ...suspectHandlers,
  ...versionHandlers,
};
