<script lang="ts">
  import type { Overview } from '#shared/api/projects';
  import type { InputOf } from '#shared/api/table';
  import { scalePoints } from '#shared/domain/scale';
  import { formatValue } from '#shared/domain/status';
  import { Query } from '../../client/query.svelte';
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import SavingForm from '../../components/SavingForm.svelte';
  import ScaleField from '../../components/ScaleField.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import KnownEssaysDialog from './KnownEssaysDialog.svelte';
  import RuleFields from './RuleFields.svelte';

  let { trait }: { trait: Overview['traits'][0] } = $props();
  const { key, name, asked, aboutOrder, scale, setScales, rubric, resolution } = $derived(trait);
  const { sets, traits } = $derived(session.overview);
  const anchors = new Query('essays.list', () => ({
    trait: key,
    use: 'anchor' as const,
    sort: 'score' as const,
    limit: 200,
  }));
  let isChoosing = $state(false);

  const save = (changes: InputOf<'setup.trait'>) =>
    attempt(call('setup.trait', { trait: key, ...changes }), 'Saved.');
  const unusedPoint = (lines: typeof rubric) =>
    scalePoints(scale).find((point) => lines.every(({ score }) => score !== point));
</script>

<SavingForm
  title="Trait and scale"
  stored={{ name, asked, aboutOrder, scale, setScales }}
  onsave={save}
>
  {#snippet children(draft)}
    {const otherSet = $derived(sets.find((set) => draft.setScales.every((own) => own.set !== set)))}
    <label class="row">Name <input bind:value={draft.name} required /></label>
    <ScaleField bind:scale={draft.scale} />
    {#each draft.setScales as own, index (own)}
      <div class="row">
        <select aria-label="Set" bind:value={own.set}>
          {#each sets as set (set)}<option>{set}</option>{/each}
        </select>
        <ScaleField bind:scale={own.scale} label="Scale of {own.set}" />
        <button type="button" class="link" onclick={() => draft.setScales.splice(index, 1)}>
          Remove
        </button>
      </div>
    {/each}
    <label><input type="checkbox" bind:checked={draft.asked} /> Readers score this trait</label>
    <label>
      <input type="checkbox" bind:checked={draft.aboutOrder} /> It is about order, so the scorer should
      mark down a shuffled essay
    </label>
    <p class="row">
      {#if otherSet !== undefined}
        <button
          type="button"
          class="link"
          onclick={() => draft.setScales.push({ set: otherSet, scale: { ...draft.scale } })}
        >
          Give a set its own scale
        </button>
      {/if}
      {#if traits.length > 1}
        <button
          type="button"
          class="link"
          onclick={() => attempt(call('setup.removeTrait', { trait: key }), 'Removed.')}
        >
          Remove this trait
        </button>
      {/if}
    </p>
  {/snippet}
</SavingForm>

<SavingForm title="Rubric" stored={{ rubric }} onsave={save}>
  {#snippet children(draft)}
    {#each draft.rubric as line, index (line)}
      <div class="row">
        <input type="number" step="any" aria-label="Score" required bind:value={line.score} />
        <input
          class="text"
          aria-label="Description of {line.score}"
          required
          bind:value={line.text}
        />
        <button type="button" class="link" onclick={() => draft.rubric.splice(index, 1)}>
          Remove
        </button>
      </div>
    {:else}
      <p class="soft">Describe some of the scores, and readers will see that beside the scale.</p>
    {/each}
    <p>
      <button
        type="button"
        class="link"
        onclick={() =>
          draft.rubric.push({ score: unusedPoint(draft.rubric) ?? scale.max, text: '' })}
      >
        Describe a score
      </button>
    </p>
  {/snippet}
</SavingForm>

<section class="card stack">
  <div class="row">
    <h2>Anchor essays</h2>
    <button class="push" aria-label="Choose anchor essays" onclick={() => (isChoosing = true)}>
      Choose…
    </button>
  </div>
  <p class="row">
    {#each anchors.value?.rows ?? [] as row (row.key)}
      <button onclick={() => navigation.go('essay', { essay: row.key })}>
        <strong>{row.value === undefined ? '' : formatValue(row.value)}</strong>
        <span class="soft">{row.title}</span>
      </button>
    {:else}
      <span class="soft">
        An example of each score, which readers can open beside the essay that they are reading.
      </span>
    {/each}
  </p>
</section>

<SavingForm title="When readers differ" stored={{ resolution }} onsave={save}>
  {#snippet children(draft)}<RuleFields bind:rule={draft.resolution} />{/snippet}
</SavingForm>

{#if isChoosing}<KnownEssaysDialog
    use="anchor"
    trait={key}
    onclose={() => (isChoosing = false)}
  />{/if}

<style>
  .text {
    flex: 1;
  }
</style>
