<script lang="ts">
  import type { Person } from '#shared/domain/rows';
  import { Query } from '../../client/query.svelte';
  import { session } from '../../client/session.svelte';

  let {
    exclusion = $bindable(),
    onremove,
  }: { exclusion: Person['exclusions'][0]; onremove(): void } = $props();
  const values = new Query('essays.columnValues', () => ({ column: exclusion.column }));
  const id = $props.id();
</script>

<div class="row">
  <select aria-label="Column" bind:value={exclusion.column}>
    {#each [...session.overview.columns, 'set', 'student'] as column, at (at)}<option>
        {column}
      </option>{/each}
  </select>
  is
  <input aria-label="Value" list={id} size="14" required bind:value={exclusion.value} />
  <datalist {id}>
    {#each values.value ?? [] as value (value)}<option {value}></option>{/each}
  </datalist>
  <button type="button" class="link" onclick={onremove}>Remove</button>
</div>
