<script lang="ts">
  import { capitalised, count, listOf, percent } from '#shared/domain/words';
  import { labelOf } from '../../client/project';
  import LabelPalette from '../../components/LabelPalette.svelte';
  import Outline from '../../components/Outline.svelte';
  import type { ReadersDesk } from './desk.svelte';

  let { desk }: { desk: ReadersDesk } = $props();
  const labels = $derived(desk.labels!);
  const { kind, index } = $derived(desk.cursor);
  const { label, checked, changed, suggestion } = $derived(labels[kind][index]);
  const nameOf = (id: string) => labelOf(kind, id).name;

  const standing = $derived.by(() => {
    if (!label) return 'no label yet';
    return `${changed ? 'changed to ' : checked ? '' : 'suggested '}${nameOf(label)}`;
  });

  const reasons = $derived.by(() => {
    if (!suggestion)
      return 'This essay comes without suggestions, so that agreement can be measured without them.';
    const { label, clues, runnerUp, confidence } = suggestion;
    const because = clues.length ? `because of ${listOf(clues)}` : 'for want of any other clue';
    if (changed) return `${nameOf(label)} was suggested ${because}.`;
    const next =
      runnerUp && nameOf(runnerUp) !== nameOf(label) ? ` Next best: ${nameOf(runnerUp)}.` : '';
    if (confidence === undefined) return `${capitalised(because)}.${next}`;
    return `${percent(confidence)} sure${clues.length ? `, ${because}` : ''}.${next}`;
  });

  const tally = (field: 'checked' | 'changed') =>
    labels.sentence.filter((unit) => unit[field]).length;
</script>

<section>
  <h2 aria-live="polite">{capitalised(kind)} {index + 1}: {standing}</h2>
  <p class="soft reasons">{reasons}</p>
  <LabelPalette {kind} current={label} onpick={(id) => desk.inTurn(() => desk.label(id))} />
</section>
<section>
  <div class="row">
    <h2>Outline</h2>
    <Outline labels={labels.paragraph} />
  </div>
  <p class="soft">
    {tally('checked')} of {count(labels.sentence.length, 'sentence')} checked{#if tally('changed')}, {tally(
        'changed',
      )} changed{/if}
  </p>
</section>

<style>
  /* Room for most explanations, so that the palette stays where the mouse is. */
  .reasons {
    min-height: 3em;
  }
</style>
