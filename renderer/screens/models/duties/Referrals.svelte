<script lang="ts">
  import { formatScore } from '#shared/domain/scale';
  import { count, decimal, percent } from '#shared/domain/words';
  import { Query } from '../../../client/query.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import Pager from '../../../components/Pager.svelte';
  import RevealNotice from '../../../components/RevealNotice.svelte';
  import { navigation } from '../../../shell/navigation.svelte';
  import FlagTags from '../FlagTags.svelte';

  let { trait, isOn }: { trait: string; isOn: boolean } = $props();

  const PAGE = 25;
  const view = navigation.remembered('referrals', { offset: 0, reveal: false });
  const query = new Query('duties.referrals', () => ({ trait, ...view, limit: PAGE }));
</script>

<section class="card stack" aria-label="Sent on by the model">
  <h2>Sent to another person by the model</h2>
  <Loaded {query}>
    {#snippet children({ read, sent, rescored, towardsModel, queued, assigned, rows })}
      <RevealNotice essays={queued} {assigned} onreveal={() => (view.reveal = true)} />
      {#if read}
        <p>
          The model has read {count(read, 'essay')} without seeing the first score, and sent on {sent}
          ({percent(sent / read)}).
          {#if rescored}
            Of {count(rescored, 'second score')} so far, {towardsModel} moved the model’s way.
          {/if}
        </p>
      {:else if !queued && !assigned}
        <p class="soft">
          {isOn
            ? 'Nothing yet. The model reads an essay a few seconds after its only reader submits it.'
            : 'The model is not a second reader here. With it, most essays need only one person, and the doubtful ones get two.'}
        </p>
      {/if}
      {#if sent}
        <table>
          <thead>
            <tr>
              <th>Essay</th>
              <th class="number">First reader</th>
              <th class="number">Model</th>
              <th class="number">Model’s likely range</th>
              <th class="number">Second reader</th>
            </tr>
          </thead>
          <tbody>
            {#each rows as { essay, title, human, score, low, high, flags, second, isWaiting } (essay)}
              <tr>
                <th scope="row">
                  <button
                    class="link"
                    onclick={() => navigation.go('essayInModels', { essay, trait })}
                  >
                    {title}
                  </button>
                  <FlagTags {flags} />
                </th>
                <td class="number">{formatScore(human)}</td>
                <td class="number">{formatScore(score)}</td>
                <td class="number">{decimal(low, 1)} to {decimal(high, 1)}</td>
                <td class="number">
                  {#if second === undefined}
                    <span class="soft">{isWaiting ? 'Waiting' : 'None'}</span>
                  {:else}{formatScore(second)}{/if}
                </td>
              </tr>
            {/each}
          </tbody>
        </table>
        <Pager bind:offset={view.offset} size={PAGE} total={sent} />
      {/if}
    {/snippet}
  </Loaded>
</section>
