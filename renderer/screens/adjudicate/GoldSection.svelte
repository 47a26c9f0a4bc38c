<script lang="ts">
  import { CODE_NAMES, CODES } from '#shared/domain/rows';
  import Callout from '../../components/Callout.svelte';
  import GoldLine from '../../components/GoldLine.svelte';
  import ScorePicker from '../../components/ScorePicker.svelte';
  import type { Verdict } from './verdict.svelte';

  let { verdict }: { verdict: Verdict } = $props();
</script>

<section>
  <h2>Gold score</h2>
  {#each verdict.golds as gold, index (gold.trait)}
    {const chosen = $derived(verdict.scores[gold.trait])}
    {const isDecided = $derived(gold.source === 'decided' || gold.source === 'imported')}
    <div class={['stack', { active: verdict.golds.length > 1 && index === verdict.activeTrait }]}>
      <GoldLine {gold} />
      {#if gold.stale}<Callout tone="warn">
          A reader has changed their score since. Decide again, even if the same.
        </Callout>{/if}
      <ScorePicker
        label="Gold score"
        scale={gold.scale}
        score={typeof chosen === 'number' ? chosen : undefined}
        onpick={(score) => ([verdict.scores[gold.trait], verdict.activeTrait] = [score, index])}
      />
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
    </div>
  {/each}
</section>

<style>
  .stack {
    gap: 6px;
  }

  .active {
    margin-left: -12px;
    padding-left: 10px;
    border-left: 2px solid var(--accent);
  }

  .link[aria-pressed='true'] {
    padding: 0 6px;
    background: var(--accent);
    color: var(--on-accent);
    text-decoration: none;
  }
</style>
