import type { Reading, ReadingText } from '#shared/api/annotate';
import { suggestedLabelling } from '#shared/domain/goldLabels';
import {
  askedTraits,
  essayTitle,
  pairKey,
  promptOf,
  readOf,
  requireEssay,
  rulesOf,
  settingsOf,
} from '#shared/domain/lookup';
import { maskedText } from '#shared/domain/masking';
import { readerScale } from '#shared/domain/traitScales';
import { sentenceExplanations, storedExplanations } from '#shared/labelling/suggestions';
import { compareWithKnown } from '#shared/workflow/calibration';
import { blankRead, showsSuggestions, workOf } from '#shared/workflow/work';
import type { Project } from '../project';

/** The one place that turns an essay into what a reader may get. */
export function readingText({ state, textOf }: Project, key: string): ReadingText {
  const essay = requireEssay(state, key);
  return {
    key,
    title: essayTitle(essay),
    text: maskedText(essay, textOf(key)),
    prompt: promptOf(state, essay),
    layout: essay.layout,
  };
}

function suggestionsFor(project: Project, key: string): Reading['suggestions'] {
  const { state } = project;
  return {
    labels: suggestedLabelling(state, state.essays.get(key)!),
    sentences: sentenceExplanations(project, key),
    paragraphs: storedExplanations(project, key, 'paragraph').map((each) => each ?? null),
    rules: { paragraphs: rulesOf(state).paragraphs },
  };
}

export function readingOf(project: Project, person: string, key: string): Reading {
  const { state } = project;
  const read = readOf(state, key, person) ?? blankRead(state, key, person);
  const { set } = state.essays.get(key)!;
  const place = state.places.get(person);
  const isPractice = read.kind === 'practice';
  const isSubmitted = read.status === 'submitted';
  const isAided = settingsOf(state).labelling && showsSuggestions(state, read);
  const feedback = () =>
    compareWithKnown(state, read).map((comparison) => ({
      ...comparison,
      reason: state.decisions.get(pairKey(key, comparison.trait))?.reason,
    }));
  return {
    ...readingText(project, key),
    scales: Object.fromEntries(
      askedTraits(state).map(([id, trait]) => [id, readerScale(trait, set)]),
    ),
    suggestions: isAided ? suggestionsFor(project, key) : undefined,
    work: workOf(state, read),
    activeMs: read.activeMs,
    cursor: place?.essay === key ? { kind: place.kind, index: place.index } : undefined,
    isPractice,
    isBlind: isSubmitted ? !read.notBlind?.scores : !state.sightings.has(pairKey(key, person)),
    feedback: isPractice && isSubmitted ? feedback() : undefined,
  };
}
