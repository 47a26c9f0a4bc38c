<script lang="ts">
  import { UNIT_KINDS } from '#shared/domain/layout';
  import { capitalised, count, percent } from '#shared/domain/words';
  import { sumBy } from 'es-toolkit';
  import { labelsFor } from '../../client/project';
  import { Query } from '../../client/query.svelte';
  import ConfusionMatrix from '../../components/ConfusionMatrix.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import ReadButton from '../../components/ReadButton.svelte';
  import { navigation } from '../../shell/navigation.svelte';

  const query = new Query('rules.audit', () => ({}));
  const totalOf = (cells: { count: number }[]) => sumBy(cells, (cell) => cell.count);
</script>

<Loaded {query}>
  {#snippet children({ confusion })}
    {const kinds = $derived(UNIT_KINDS.filter((kind) => totalOf(confusion[kind].flat())))}
    <div class="row kinds">
      {#each kinds as kind (kind)}
        {const cells = $derived(confusion[kind])}
        {const labels = $derived(labelsFor(kind))}
        {const total = $derived(totalOf(cells.flat()))}
        <div class="stack">
          <p>
            The rules get {percent(totalOf(cells.map((row, at) => row[at])) / total)} of
            {count(total, `checked ${kind}`)} right.
          </p>
          <ConfusionMatrix
            heading="{capitalised(kind)}s"
            matrix={{
              cells,
              headings: labels.map(({ letter }) => letter),
              sides: ['The rules’ label', 'gold'],
            }}
            names={labels.map(({ name }) => name)}
            onselect={(title, essays) => navigation.showEssays(title, essays)}
          />
        </div>
      {/each}
    </div>
    {#if !kinds.length}
      <EmptyState title="No gold labels yet">
        Once people have confirmed or changed some labels, this shows which ones the rules mix up.
        {#snippet actions()}<ReadButton />{/snippet}
      </EmptyState>
    {/if}
  {/snippet}
</Loaded>

<style>
  .kinds {
    align-items: start;
    gap: 18px;
  }
</style>
