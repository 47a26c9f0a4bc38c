<script lang="ts">
  import { capitalised, count } from '#shared/domain/words';
  import { untrack } from 'svelte';
  import { labelOf } from '../../client/project';
  import { inView } from '../../components/focus';
  import LabelChip from '../../components/LabelChip.svelte';
  import LabelPalette from '../../components/LabelPalette.svelte';
  import type { Verdict } from './verdict.svelte';

  let { verdict }: { verdict: Verdict } = $props();
  const { kind, index } = $derived(verdict.cursor);
  const { reads, goldLabels } = $derived(verdict.essay);
  const gold = $derived(goldLabels[kind][index]);
  const merged = $derived(
    Object.values(goldLabels)
      .flat()
      .some(({ label, decision }) => label && !decision),
  );

  let section: HTMLElement;
  const first = untrack(() => verdict.cursor);
  // The scores come first. The labels come into view once the adjudicator turns to them.
  $effect(() => {
    if (verdict.cursor !== first) inView(section);
  });
</script>

<section bind:this={section}>
  <h2 aria-live="polite">{capitalised(kind)} {index + 1}</h2>
  <div class="columns" style:--column="135px" style:--gap="6px">
    {#each reads as { reader, name, labels } (reader)}
      {const id = $derived(labels[kind][index])}
      <button disabled={!id} onclick={() => verdict.label(id)}>
        <span class="soft">{name}</span>
        <span>
          <LabelChip {kind} {id} />
          {id ? labelOf(kind, id).name : 'No label'}
        </span>
      </button>
    {/each}
  </div>
  {#if gold.stale}<p class="soft">A reader has changed this label since it was decided.</p>{/if}
  <LabelPalette
    {kind}
    current={verdict.chosen[kind][index] ?? gold.label}
    onpick={(id) => verdict.label(id)}
  />
  <p class="soft">
    {verdict.openDoubts.length
      ? `${count(verdict.openDoubts.length, 'label')} left to decide.`
      : 'No label is left to decide.'}
    {#if merged}The readers’ other labels stand.{/if}
  </p>
</section>

<style>
  button {
    display: grid;
    gap: 2px;
    padding: 6px 10px;
    border-color: var(--line);
    font-weight: 400;
    text-align: left;
  }
</style>
