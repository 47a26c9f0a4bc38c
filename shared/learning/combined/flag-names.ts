/** Why the model's score for an essay should not be trusted. */
export const MODEL_FLAGS = {
  empty: 'It has no words.',
  veryShort: 'It is much shorter than the essays that the model learned from.',
  repeated: 'Much of it repeats itself. The repeats were left out of the score.',
  notEnglish: 'Most of it is not English.',
  offPrompt: 'It does not seem to be about its prompt.',
  unusual: 'It is unlike the essays that the model learned from.',
};

export type ModelFlag = keyof typeof MODEL_FLAGS;
