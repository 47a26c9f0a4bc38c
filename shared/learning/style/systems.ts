import { clamp, mean } from 'es-toolkit';
import { oncePer } from '../../domain/oncePer';
import { selectForward } from '../../math/forwardSelection';
import { fitStandardiser, standardised, type Standardiser } from '../../math/standardise';
import type { Context, LearningEssay, Norms, System, Training } from '../system';
import { STYLE_FEATURES, styleRow } from './features';
import { LEARNERS } from './learners';
import { lexiconFor, type Lexicon } from './lexicon';
import type { FeatureSet, LearnerId } from './variants';

/** How an essay's features become a learner's input. */
interface Inputs extends Standardiser {
  /** Places in `STYLE_FEATURES`. */
  columns: number[];
  /** The range in training. An odd essay is held to it, or one feature could carry it anywhere. */
  lows: number[];
  highs: number[];
}

interface StyleModel {
  inputs: Inputs;
  /** Absent if no feature helped, and then every essay gets the mean. */
  learned?: unknown;
  mean: number;
  norms: Norms;
}

const featureRows = oncePer((lexicon: Lexicon) =>
  oncePer((essays: readonly LearningEssay[]) => essays.map(({ text }) => styleRow(text, lexicon))),
);

const selection = oncePer((all: number[][]) =>
  oncePer(({ rows, scores }: Training) =>
    selectForward(
      rows.map((row) => all[row]),
      scores,
    ),
  ),
);

const columnsOf = (features: FeatureSet) =>
  STYLE_FEATURES.flatMap(({ family }, at) => (features === 'all' || features === family ? at : []));

function fitInputs(rows: number[][], columns: number[]): Inputs {
  return {
    columns,
    lows: columns.map((at) => rows.reduce((low, row) => Math.min(low, row[at]), Infinity)),
    highs: columns.map((at) => rows.reduce((high, row) => Math.max(high, row[at]), -Infinity)),
    ...fitStandardiser(rows.map((row) => columns.map((at) => row[at]))),
  };
}

function inputOf(inputs: Inputs, row: number[]): number[] {
  const { columns, lows, highs } = inputs;
  return standardised(
    inputs,
    columns.map((at, j) => clamp(row[at], lows[j], highs[j])),
  );
}

export function styleSystem(learnerId: LearnerId, features: FeatureSet): System<StyleModel> {
  const learner = LEARNERS[learnerId];

  function estimate({ inputs, learned, mean }: StyleModel, row: number[], { scale }: Context) {
    const raw = learned ? learner.apply(learned, inputOf(inputs, row)) : mean;
    return { raw: clamp(raw, scale.min, scale.max) };
  }

  return {
    // Raise this when the features or the word table change.
    version: 1,

    async prepare(essays, context) {
      const all = featureRows(lexiconFor(context.norms))(essays);
      return {
        async fit(training) {
          const columns = features === 'selected' ? selection(all)(training) : columnsOf(features);
          const rows = training.rows.map((row) => all[row]);
          const inputs = fitInputs(rows, columns);
          const model: StyleModel = { inputs, mean: mean(training.scores), norms: context.norms };
          if (columns.length) {
            const points = rows.map((row) => inputOf(inputs, row));
            model.learned = learner.fit(points, training.scores, context);
          }
          return {
            predict: async (places) => places.map((place) => estimate(model, all[place], context)),
            save: async () => model,
            details: {
              ratedNorms: Object.keys(context.norms),
              ...(features === 'selected' && {
                selected: columns.map((at) => STYLE_FEATURES[at].name),
              }),
            },
          };
        },
      };
    },

    async load(model, context) {
      // The model's own norms, whatever the project that uses it has.
      const lexicon = lexiconFor(model.norms);
      return {
        score: async (essays) =>
          essays.map(({ text }) => estimate(model, styleRow(text, lexicon), context)),
      };
    },
  };
}
