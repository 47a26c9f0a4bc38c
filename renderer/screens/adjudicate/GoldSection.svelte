<script lang="ts">
  import { CODE_NAMES, CODES } from '#shared/domain/rows';
  import { traitOf } from '../../client/project';
  import Callout from '../../components/Callout.svelte';
  import GoldLine from '../../components/GoldLine.svelte';
  import Rubric from '../../components/Rubric.svelte';
  import ScorePicker from '../../components/ScorePicker.svelte';
  import TraitList from '../../components/TraitList.svelte';
  import type { Verdict } from './verdict.svelte';

  let { verdict }: { verdict: Verdict } = $props();
  const gold = $derived(verdict.golds[verdict.activeTrait]);
  const chosen = $derived(verdict.scores[gold.trait]);
  const score = $derived(typeof chosen === 'number' ? chosen : undefined);
  const isDecided = $derived(gold.source === 'decided' || gold.source === 'imported');
  const traits = $derived(
    verdict.golds.map(({ trait, score, code, needs, stale }) => ({
      name: traitOf(trait)?.name ?? '',
      value: verdict.scores[trait] ?? (stale ? undefined : (score ?? code)),
      waits: !!(needs || stale),
    })),
  );
</script>

<section>
  <h2>Gold score</h2>
  {#if traits.length > 1}<TraitList {traits} bind:active={verdict.activeTrait} />{/if}
  <GoldLine {gold} />
  {#if gold.stale}<Callout tone="warn">
      A reader has changed their score since. Decide again, even if the same.
    </Callout>{/if}
  <ScorePicker
    label="Gold score"
    scale={gold.scale}
    {score}
    onpick={(score) => (verdict.scores[gold.trait] = score)}
  />
  {#if gold.needs || gold.stale || score !== undefined}<Rubric
      lines={traitOf(gold.trait)?.rubric ?? []}
      {score}
    />{/if}
  <p class="row">
    {#each CODES as code (code)}
      <button
        class="link"
        aria-pressed={chosen === code}
        onclick={() => (verdict.scores[gold.trait] = code)}
      >
        {CODE_NAMES[code]}
      </button>
    {/each}
    {#if isDecided}
      <button
        class="link"
        aria-pressed={chosen === null}
        onclick={() => (verdict.scores[gold.trait] = null)}
      >
        Use the rule
      </button>
    {/if}
  </p>
</section>

<style>
  .link[aria-pressed='true'] {
    padding: 0 6px;
    background: var(--accent);
    color: var(--on-accent);
    text-decoration: none;
  }
</style>
