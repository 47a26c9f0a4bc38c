<script lang="ts">
  import type { EssayRow, EssaySort } from '#shared/api/essays';
  import { formatValue } from '#shared/domain/status';
  import { count } from '#shared/domain/words';
  import { untrack } from 'svelte';
  import { Query } from '../../client/query.svelte';
  import { session } from '../../client/session.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Outline from '../../components/Outline.svelte';
  import Page from '../../components/Page.svelte';
  import Pager from '../../components/Pager.svelte';
  import ReadButton from '../../components/ReadButton.svelte';
  import RevealNotice from '../../components/RevealNotice.svelte';
  import StatusTag from '../../components/StatusTag.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import FilterBar from './FilterBar.svelte';
  import { USE_NAMES, type Filters, type Listing } from './filters';

  interface Props extends Partial<Filters> {
    selection?: { title: string; keys: readonly string[] };
  }

  const PAGE_SIZE = 25;

  let { selection, ...preset }: Props = $props();
  const list = navigation.remembered<Listing>('list', {
    filters: untrack(() => ({ search: '', ...preset })),
    sort: 'number',
    descending: false,
    offset: 0,
    reveal: false,
  });
  const { settings, sets, counts } = $derived(session.overview);
  const seesAll = $derived(session.may('adjudicator'));

  const page = new Query('essays.list', () => {
    const { filters, ...order } = list;
    return { ...filters, ...order, keys: selection && [...selection.keys], limit: PAGE_SIZE };
  });

  function sortOn(sort: EssaySort) {
    Object.assign(list, { sort, descending: list.sort === sort && !list.descending, offset: 0 });
  }

  function open({ key }: EssayRow) {
    if (seesAll)
      navigation.go('essay', { essay: key, neighbours: page.value?.rows.map((row) => row.key) });
    else navigation.go('annotate', { essay: key });
  }
</script>

{#snippet heading(title: string, sort: EssaySort, isNumber = false)}
  <th
    class={{ number: isNumber }}
    aria-sort={list.sort === sort ? (list.descending ? 'descending' : 'ascending') : undefined}
  >
    <button class="sort" onclick={() => sortOn(sort)}>{title}</button>
  </th>
{/snippet}

<Page
  title={selection?.title ?? (seesAll ? 'Essays' : 'Your essays')}
  subtitle={page.value && count(page.value.total, 'essay')}
>
  {#if !counts.essays}
    <EmptyState title="Nothing read yet">
      The essays that you read are listed here, so that you can find them again.
      {#snippet actions()}<ReadButton />{/snippet}
    </EmptyState>
  {:else}
    <div oninput={() => (list.offset = 0)}><FilterBar bind:filters={list.filters} /></div>
    <Loaded query={page}>
      {#snippet children({ rows, total, revealable })}
        <RevealNotice essays={revealable} onreveal={() => (list.reveal = true)} />
        {#if rows.length}
          <div class="card">
            <table>
              <thead>
                <tr>
                  {@render heading('Essay', 'number')}
                  {#if seesAll}{@render heading('Student or id', 'id')}{:else}<th>Opening</th>{/if}
                  {#if sets.length}{@render heading('Set', 'set')}{/if}
                  {#if settings.labelling}{@render heading('Outline', 'outline')}{/if}
                  {@render heading('Words', 'words', true)}
                  {@render heading('Status', 'status')}
                  {#if seesAll}<th class="number">Scores given</th>{/if}
                  {@render heading(seesAll ? 'Gold' : 'Your score', 'score', true)}
                </tr>
              </thead>
              <tbody>
                {#each rows as row (row.key)}
                  <tr onclick={() => open(row)}>
                    <td>
                      <button class="link" aria-label={row.title}>{row.title.split(' ')[1]}</button>
                    </td>
                    <td class="rest">
                      {#if row.flagged}<span class="tag bad">Flagged</span>{/if}
                      {#if row.use && row.use !== 'corpus'}<span class="tag">
                          {USE_NAMES[row.use]}
                        </span>{/if}
                      {row.student ?? row.id ?? ''} <span class="soft">{row.excerpt}</span>
                    </td>
                    {#if sets.length}<td class="set clipped">{row.set ?? ''}</td>{/if}
                    {#if settings.labelling}<td class="outline">
                        <Outline labels={row.outline} most={6} />
                      </td>{/if}
                    <td class="number">{row.words}</td>
                    <td><StatusTag status={row.status} /></td>
                    {#if seesAll}<td class="number soft given">
                        {row.given.map(formatValue).join(' · ')}
                      </td>{/if}
                    <td class="number">
                      <strong>{row.value === undefined ? '' : formatValue(row.value)}</strong>
                    </td>
                  </tr>
                {/each}
              </tbody>
            </table>
          </div>
        {:else}
          <EmptyState title="No essay matches">Try fewer words or filters.</EmptyState>
        {/if}
        <Pager bind:offset={list.offset} size={PAGE_SIZE} {total} />
      {/snippet}
    </Loaded>
  {/if}
</Page>

<style>
  tbody tr {
    cursor: pointer;
  }

  tbody tr:hover {
    background: var(--page);
  }

  .sort {
    padding: 0;
    border: 0;
    background: none;
    font-weight: inherit;
    white-space: nowrap;
  }

  [aria-sort='ascending'] .sort::after {
    content: ' ↑';
  }

  [aria-sort='descending'] .sort::after {
    content: ' ↓';
  }

  .set {
    max-width: 120px;
  }

  .given {
    white-space: normal;
  }

  .outline > :global(span) {
    flex-wrap: nowrap;
  }
</style>
