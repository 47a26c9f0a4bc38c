<script lang="ts">
  import type { BatchView } from '#shared/api/suspects';
  import { GROUPS, type Group } from '#shared/domain/curation';
  import { capitalised, count, listOf } from '#shared/domain/words';
  import { batchReading, GROUP_NAMES, rateText } from '#shared/suspects/words';
  import { dateAndTime } from '../../client/dates';
  import { traitOf } from '../../client/project';
  import { Query } from '../../client/query.svelte';
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { navigation } from '../../shell/navigation.svelte';

  const query = new Query('rereads.list', () => ({}));

  const COLUMNS = {
    sent: ['waiting', 'unusable', 'upheld', 'overturned'],
    read: ['upheld', 'overturned'],
    overturned: ['overturned'],
  };

  function showEssays({ result, trait }: BatchView, group: Group, column: keyof typeof COLUMNS) {
    const essays = result!.items
      .filter((item) => item.group === group && COLUMNS[column].includes(item.status))
      .map(({ essay }) => essay);
    navigation.showEssays(`${GROUP_NAMES[group]}, ${column}`, essays, trait);
  }

  const withdraw = (batch: string) =>
    attempt(call('rereads.withdraw', { batch }), 'The essays that nobody had begun are withdrawn.');
</script>

<Loaded {query}>
  {#snippet children(batches)}
    {#each batches as batch (batch.key)}
      {const { key, result } = $derived(batch)}
      {const trait = $derived(traitOf(batch.trait))}
      {const title = $derived(
        batch.trait ? capitalised(`${trait?.name ?? 'earlier'} scores`) : 'Labels',
      )}
      <section class="card stack" aria-label="{title}, {dateAndTime(batch.time)}">
        <div class="row">
          <h2>{title}</h2>
          <span class="soft">Sent {dateAndTime(batch.time)} to {listOf(batch.readers)}</span>
          {#if session.may('lead') && result?.items.some(({ status }) => status === 'waiting')}
            <button class="push" onclick={() => withdraw(key)}>Withdraw the rest</button>
          {/if}
        </div>
        {#if result}
          <table>
            <thead>
              <tr>
                <th>Group</th>
                {#each Object.keys(COLUMNS) as column (column)}
                  <th class="number">{capitalised(column)}</th>
                {/each}
                <th class="number">Error rate (95% interval)</th>
              </tr>
            </thead>
            <tbody>
              {#each GROUPS as group (group)}
                <tr>
                  <th scope="row">{GROUP_NAMES[group]}</th>
                  {#each Object.keys(COLUMNS) as (keyof typeof COLUMNS)[] as column (column)}
                    {const size = $derived(result.groups[group][column])}
                    <td class="number">
                      {#if size}
                        <button class="link" onclick={() => showEssays(batch, group, column)}>
                          {size}
                        </button>
                      {:else}0{/if}
                    </td>
                  {/each}
                  <td class="number">{rateText(result.groups[group].rate)}</td>
                </tr>
              {/each}
            </tbody>
          </table>
          <p>{batchReading(result)}</p>
          <p class="soft small">
            {#if trait}
              A score is overturned when the new one is more than
              {count(trait.resolution.closeSteps, 'step')} away.
            {:else}
              A label is overturned when the reader gives another, and counts only if they checked
              it.
            {/if}
            The controls show how often that happens to the rest of the corpus.
          </p>
        {:else}
          <p class="soft">
            You are one of its readers. The results show once you have done your part.
          </p>
        {/if}
      </section>
    {:else}
      <EmptyState title="No batch has been sent">
        Someone who reviews a suspect knows that it is one. For a fair test, send suspects to be
        read again blind, mixed with essays drawn at random, and compare how often each group is
        overturned. A lead sends a batch from Scores or Labels.
      </EmptyState>
    {/each}
  {/snippet}
</Loaded>
