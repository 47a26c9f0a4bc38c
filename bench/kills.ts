/** 200 kills at random moments. It stops at the first loss, half-done change or failure to open. */
import { ACTIVITIES, killRepeatedly } from '../test/support/kills';
import { scratch } from './support/processes';

const KILLS = 200;

const steps = await killRepeatedly(scratch(), KILLS, 2027);
console.log(`After each of ${KILLS} kills the project opened with all that was acknowledged.`);
console.log(
  `Steps stored: ${ACTIVITIES.map((activity) => `${steps[activity]} of ${activity}`).join(', ')}.`,
);
