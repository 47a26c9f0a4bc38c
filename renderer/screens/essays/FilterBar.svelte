<script lang="ts">
  import { scalePoints } from '#shared/domain/scale';
  import { ESSAY_STATUSES } from '#shared/domain/status';
  import { finalScale } from '#shared/domain/traitScales';
  import { mainTrait, traitOf } from '../../client/project';
  import { Query } from '../../client/query.svelte';
  import { session } from '../../client/session.svelte';
  import TraitSelect from '../../components/TraitSelect.svelte';
  import { USE_NAMES, type Filters } from './filters';

  let { filters = $bindable() }: { filters: Filters } = $props();
  const { sets, columns, counts } = $derived(session.overview);
  const seesAll = $derived(session.may('adjudicator'));

  let columnName = $state(filters.column?.name);
  const people = new Query('people.list', () => (seesAll ? {} : undefined));
  const values = new Query('essays.columnValues', () =>
    columnName ? { column: columnName } : undefined,
  );

  const trait = $derived(traitOf(filters.trait) ?? mainTrait());
  const statuses = $derived(
    Object.entries(ESSAY_STATUSES).filter(([status]) =>
      seesAll ? status !== 'submitted' : status === 'submitted' || status === 'toRead',
    ),
  );
</script>

{#snippet choice(
  label: string,
  field: 'status' | 'set' | 'use' | 'reader' | 'score',
  options: (readonly [unknown, string])[],
)}
  <select aria-label={label} bind:value={filters[field]}>
    <option value={undefined}>Any {label.toLowerCase()}</option>
    {#each options as [value, text] (value)}<option {value}>{text}</option>{/each}
  </select>
{/snippet}

<div class="row" role="search">
  <input
    type="search"
    aria-label="Search"
    placeholder="Search the essays"
    maxlength="500"
    bind:value={filters.search}
  />
  <TraitSelect bind:trait={filters.trait} />
  {@render choice('Status', 'status', statuses)}
  {#if trait}
    {@render choice(
      'Score',
      'score',
      scalePoints(finalScale(trait, filters.set)).map((point) => [point, String(point)]),
    )}
  {/if}
  {#if seesAll}
    {#if sets.length}{@render choice(
        'Set',
        'set',
        sets.map((set) => [set, set]),
      )}{/if}
    {@render choice('Reader', 'reader', people.value?.map(({ key, name }) => [key, name]) ?? [])}
    {@render choice('Use', 'use', Object.entries(USE_NAMES))}
    {#if columns.length}
      <select
        aria-label="Column"
        bind:value={columnName}
        onchange={() => (filters.column = undefined)}
      >
        <option value={undefined}>By column</option>
        {#each columns as name (name)}<option>{name}</option>{/each}
      </select>
    {/if}
    {#if columnName}
      <select
        aria-label="Value of {columnName}"
        bind:value={
          () => filters.column?.value,
          (value) => (filters.column = value ? { name: columnName!, value } : undefined)
        }
      >
        <option value={undefined}>Any value</option>
        {#each values.value ?? [] as value (value)}<option>{value}</option>{/each}
      </select>
    {/if}
    {#if counts.flags || filters.flagged}
      <label>
        <input
          type="checkbox"
          bind:checked={() => !!filters.flagged, (on) => (filters.flagged = on || undefined)}
        />Flagged ({counts.flags})
      </label>
    {/if}
  {/if}
</div>

<style>
  .row {
    gap: 8px;
  }

  [type='search'] {
    flex: 1 1 180px;
  }

  .row :global(select) {
    max-width: 130px;
  }
</style>
