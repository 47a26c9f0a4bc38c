<script lang="ts">
  import type { InputOf } from '#shared/api/table';
  import type { UnitKind } from '#shared/domain/layout';
  import { count, grouped } from '#shared/domain/words';
  import { sumBy } from 'es-toolkit';
  import { labelOf, labelsFor } from '../../client/project';
  import { Query } from '../../client/query.svelte';
  import { call } from '../../client/session.svelte';
  import Callout from '../../components/Callout.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Loaded from '../../components/Loaded.svelte';

  let {
    kind,
    choice,
    onclose,
  }: { kind: UnitKind; choice: InputOf<'search.preview'>; onclose(): void } = $props();
  const query = new Query('search.preview', () => choice);

  let label = $state('');

  const relabel = () =>
    call('search.relabel', { ...choice, label, digest: query.value?.digest ?? '' });
</script>

<Dialog title="Relabel {kind}s" action="Relabel" onsubmit={relabel} {onclose}>
  <label class="field">
    New label
    <select required bind:value={label}>
      <option value="">choose…</option>
      {#each labelsFor(kind) as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
  </label>
  <Loaded {query}>
    {#snippet children({ from, essays })}
      {const overruled = $derived(sumBy(from, (row) => (row.label === label ? 0 : row.checked)))}
      <table>
        <thead><tr><th>Now</th><th>Becomes</th><th class="number">How many</th></tr></thead>
        <tbody>
          {#each from as row (row.label)}
            <tr>
              <td>{labelOf(kind, row.label).name}</td>
              <td>{row.label === label ? 'Confirmed' : label && labelOf(kind, label).name}</td>
              <td class="number">{grouped(row.count)}</td>
            </tr>
          {/each}
        </tbody>
      </table>
      {#if label && overruled}
        <Callout tone="warn">This overrules {count(overruled, 'label')} that people gave.</Callout>
      {/if}
      <p class="soft">
        It sets the gold labels in {count(essays, 'essay')}, in your name, and the labeller learns
        from them. Readers’ own labels are kept, and one Undo takes it all back.
      </p>
    {/snippet}
  </Loaded>
</Dialog>
