<script lang="ts">
  import { ESSAYS_PER_UPDATE } from '#shared/agreement/reads';
  import { formatScore } from '#shared/domain/scale';
  import { capitalised, count, percent } from '#shared/domain/words';
  import { Query } from '../../client/query.svelte';
  import { session } from '../../client/session.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import LabelChip from '../../components/LabelChip.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Page from '../../components/Page.svelte';
  import ReadButton from '../../components/ReadButton.svelte';
  import TraitSelect from '../../components/TraitSelect.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import OwnScores from './OwnScores.svelte';

  const choices = navigation.remembered<{ trait?: string }>('feedback', {});
  const feedback = new Query('agreement.feedback', () => ({ trait: choices.trait }));
</script>

<Page title="Feedback" subtitle="How your reading compares with your partners’">
  {#snippet actions()}<TraitSelect bind:trait={choices.trait} />{/snippet}

  <Loaded query={feedback}>
    {#snippet children({ scores, labels, furthest, unfinished })}
      {const waiting = $derived(
        unfinished
          ? `${count(unfinished, 'essay of yours is', 'essays of yours are')} still being read or decided.`
          : '',
      )}
      {#if scores.length + labels.length + furthest.length === 0}
        <EmptyState title="No feedback yet">
          It comes with every {ESSAYS_PER_UPDATE} essays that you and someone else have both finished,
          so that it gives away nobody’s score.
          {waiting}
          {#if session.overview.settings.notice}To see an example, choose your name at the top right
            and then one of the sample’s readers.{/if}
          {#snippet actions()}<ReadButton />{/snippet}
        </EmptyState>
      {:else}
        {#each scores as part, at (at)}
          <OwnScores {part} trait={choices.trait} namesScale={scores.length > 1} />
        {/each}
        <div class="columns">
          {#if furthest.length > 0}
            <section class="card stack">
              <h2>Worth a second look</h2>
              <table>
                <thead>
                  <tr>
                    <th scope="col">Essay</th>
                    <th scope="col" class="number">Your score</th>
                    <th scope="col" class="number">Final score</th>
                  </tr>
                </thead>
                <tbody>
                  {#each furthest as { key, title, own, final } (key)}
                    <tr>
                      <th scope="row">
                        <button
                          class="link"
                          onclick={() => navigation.showEssays(title, [key], choices.trait)}
                        >
                          {title}
                        </button>
                      </th>
                      <td class="number">{formatScore(own)}</td>
                      <td class="number">{formatScore(final)}</td>
                    </tr>
                  {/each}
                </tbody>
              </table>
            </section>
          {/if}
          {#each labels as { kind, units, exact, differences } (kind)}
            <section class="card stack">
              <h2>{capitalised(kind)} labels</h2>
              <p>
                You and your partner chose the same label {percent(exact.value!)} of the time, in {count(
                  units,
                  kind,
                )}.
              </p>
              {#each differences as { own, partner, times }, at (at)}
                <p>
                  You chose <LabelChip {kind} id={own.id} />
                  {own.name} and they <LabelChip {kind} id={partner.id} />
                  {partner.name} <span class="soft">({count(times, 'time')})</span>
                </p>
              {/each}
            </section>
          {/each}
        </div>
        <p class="soft small">
          The figures move on with every {ESSAYS_PER_UPDATE} shared essays. Only finished essays are listed.
          {waiting} If you now change your work on an essay that these figures include, it is no longer
          blind and stays out of agreement.
        </p>
      {/if}
    {/snippet}
  </Loaded>
</Page>
