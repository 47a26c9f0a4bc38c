import { expect, test } from 'vitest';
import { scratchFolder } from '../support/core';
import { killRepeatedly } from '../support/kills';

test('kills during scoring, import, merge and training lose nothing that was acknowledged', async () => {
  const steps = await killRepeatedly(scratchFolder(), 8, 1);
  expect(Math.min(...Object.values(steps))).toBeGreaterThanOrEqual(2);
});
