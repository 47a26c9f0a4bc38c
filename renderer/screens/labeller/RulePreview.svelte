<!-- What the rules would label differently if these edits were saved. -->
<script lang="ts">
  import { count } from '#shared/domain/words';
  import type { RuleChange } from '#shared/labelling/audit';
  import { sumBy } from 'es-toolkit';
  import { labelOf } from '../../client/project';
  import { Query } from '../../client/query.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import type { Draft } from './draft';

  let { rules }: { rules: Draft } = $props();
  const query = new Query('rules.preview', () => ({ rules }));

  const nameOf = ({ kind }: RuleChange, id: string) => labelOf(kind, id).name;
  const unitsIn = (changes: RuleChange[], kind: RuleChange['kind']) =>
    count(
      sumBy(changes, (change) => (change.kind === kind ? change.count : 0)),
      kind,
    );
</script>

<section class="stack" aria-label="What would change" aria-busy={query.loading}>
  <h3>What would change</h3>
  <Loaded {query}>
    {#snippet children({ changes, sampled })}
      {const fixed = $derived(sumBy(changes, (change) => change.fixed))}
      {const broken = $derived(sumBy(changes, (change) => change.broken))}
      <p aria-live="polite">
        {#if changes.length}
          {unitsIn(changes, 'sentence')} and {unitsIn(changes, 'paragraph')} in {count(
            sampled,
            'essay',
          )} would get another label.
          {#if fixed + broken}Against people’s labels, that puts {fixed} right and makes {broken} wrong.{/if}
          Essays that someone has begun keep their suggestions.
        {:else}No label would change in {count(sampled, 'essay')}.{/if}
      </p>
      <div class="changes">
        {#each changes as change (change.kind + change.from + change.to)}
          <details>
            <summary>
              {count(change.count, change.kind)} from {nameOf(change, change.from)} to {nameOf(
                change,
                change.to,
              )}
              {#if change.fixed}<span class="tag good">{change.fixed} put right</span>{/if}
              {#if change.broken}<span class="tag bad">{change.broken} made wrong</span>{/if}
            </summary>
            <ul class="soft">
              {#each change.examples as text, at (at)}<li class="quoted">{text}</li>{/each}
            </ul>
          </details>
        {/each}
      </div>
    {/snippet}
  </Loaded>
</section>

<style>
  section {
    position: sticky;
    bottom: 52px;
    gap: 4px;
    padding: 12px 14px;
    border-radius: var(--radius);
    background: var(--side);
  }

  @media (max-height: 500px) {
    section {
      position: static;
    }
  }

  .changes {
    max-height: 104px;
    overflow-y: auto;
  }

  details {
    padding: 2px;
  }
</style>
