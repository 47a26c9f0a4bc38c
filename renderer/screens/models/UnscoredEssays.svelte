<script lang="ts">
  import type { SCORE_ORDERS } from '#shared/api/models';
  import { formatScore } from '#shared/domain/scale';
  import { decimal } from '#shared/domain/words';
  import { Query } from '../../client/query.svelte';
  import { call } from '../../client/session.svelte';
  import JobProgress from '../../components/JobProgress.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Outline from '../../components/Outline.svelte';
  import Pager from '../../components/Pager.svelte';
  import RevealNotice from '../../components/RevealNotice.svelte';
  import SaveButton from '../../components/SaveButton.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import FlagTags from './FlagTags.svelte';

  let { trait }: { trait: string } = $props();

  const PAGE = 25;
  const view = navigation.remembered('unscored', {
    order: 'number' as (typeof SCORE_ORDERS)[number],
    offset: 0,
    reveal: false,
  });
  const query = new Query('models.scores', () => ({ trait, ...view, limit: PAGE }));

  $effect(() => {
    if (query.value && !query.value.rows.length) view.offset = 0;
  });
</script>

<section class="card stack" aria-label="The model’s scores">
  <div class="row">
    <h2>Its scores for essays without a gold score</h2>
    {#if query.value?.total}
      <select
        class="push"
        aria-label="Order"
        bind:value={view.order}
        onchange={() => (view.offset = 0)}
      >
        <option value="number">In order</option>
        <option value="lowest">Lowest first</option>
        <option value="highest">Highest first</option>
      </select>
      <SaveButton make={() => call('models.exportScores', { trait, reveal: view.reveal })} />
    {/if}
  </div>
  <JobProgress kind="score" />
  <Loaded {query}>
    {#snippet children({ rows, total, queued, assigned })}
      <RevealNotice essays={queued} {assigned} onreveal={() => (view.reveal = true)} />
      {#if total}
        <p class="soft">
          These are the model’s, and never become gold. A person’s score should fall inside the
          range nine times in ten. A score that you give after seeing one stays out of agreement.
        </p>
        <table>
          <thead>
            <tr>
              <th>Essay</th>
              <th>Outline</th>
              <th class="number">Model’s score</th>
              <th class="number">Best guess</th>
              <th class="number">Likely range</th>
            </tr>
          </thead>
          <tbody>
            {#each rows as { key, title, id, outline, score, raw, low, high, flags } (key)}
              <tr>
                <th scope="row">
                  <button
                    class="link"
                    onclick={() => navigation.go('essayInModels', { essay: key, trait })}
                  >
                    {title}
                  </button>
                  <span class="soft small id">{id}</span>
                  <FlagTags {flags} />
                </th>
                <td>
                  <Outline labels={outline} most={10} />
                </td>
                <td class="number"><strong>{formatScore(score)}</strong></td>
                <td class="number">{decimal(raw)}</td>
                <td class="number">{decimal(low, 1)} to {decimal(high, 1)}</td>
              </tr>
            {/each}
          </tbody>
        </table>
        <Pager bind:offset={view.offset} size={PAGE} {total} />
      {:else if !queued && !assigned}
        <p class="soft">
          No essay on this model’s scale lacks a gold score. Import new essays, and its scores for
          them appear here.
        </p>
      {/if}
    {/snippet}
  </Loaded>
</section>

<style>
  .id {
    margin: 0 6px;
    font-weight: 400;
    overflow-wrap: anywhere;
  }
</style>
