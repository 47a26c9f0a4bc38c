import defaults from '#resources/defaults.json';
import { put, type Edit } from '../log/event';
import type { State } from '../log/state';
import { UNIT_KINDS } from './layout';
import type { ResolutionRule, Trait } from './rows';
import { DEFAULT_SCALE, roundToScale, type Scale } from './scale';

export const DEFAULT_TRAIT = 'organization';

const DEFAULT_RESOLUTION: ResolutionRule = {
  closeSteps: 1,
  whenClose: 'mean',
  whenApart: 'adjudicator',
  between: 'keep',
  thirdReadTie: 'middle',
};

const ABOUT_ORGANIZATION = /organi[sz]|structur/i;
const ABOUT_ORDER = /organi[sz]|structur|cohe[sr]/i;

/** The default rubric, with its four descriptions spread over the scale. */
function organizationRubric(scale: Scale): Trait['rubric'] {
  const spread = defaults.rubric.map((text, index, { length }) => {
    const score = scale.min + ((scale.max - scale.min) * index) / (length - 1);
    return [roundToScale(scale, score), text] as const;
  });
  return [...new Map(spread)].map(([score, text]) => ({ score, text }));
}

export const nextPosition = (state: State): number =>
  Math.max(-1, ...[...state.traits.values()].map((trait) => trait.position)) + 1;

export function newTrait(name: string, position: number, scale = DEFAULT_SCALE): Trait {
  return {
    name,
    position,
    asked: true,
    scale,
    setScales: [],
    finalScales: [],
    rubric: ABOUT_ORGANIZATION.test(name) ? organizationRubric(scale) : [],
    resolution: DEFAULT_RESOLUTION,
    aboutOrder: ABOUT_ORDER.test(name),
  };
}

/** A new project has no trait yet: the first import brings its own, or gets the default one. */
export const newProject = (name: string, time: number, notice?: string): Edit[] => [
  put('settings', 'project', {
    name,
    notice,
    labelling: true,
    queue: 'open',
    readsPerEssay: 2,
    unaidedShare: 0,
    calibration: { required: true, withinSteps: 1, share: 0.8 },
  }),
  put('guidelines', '1', { version: 1, text: defaults.guidelines, time }),
  ...UNIT_KINDS.map((kind) =>
    put('schemes', kind, {
      labels: defaults[kind].map((label) => ({ id: label.letter, ...label })),
    }),
  ),
];
