<script lang="ts">
  import type { VersionView } from '#shared/api/versions';
  import { formatScore } from '#shared/domain/scale';
  import { count } from '#shared/domain/words';
  import { DEFAULT_SYSTEM, MAIN_SYSTEMS } from '#shared/learning/catalogue';
  import type { LabelChange } from '#shared/versions/goldVersion';
  import { describeDifferences } from '#shared/versions/words';
  import { labelOf } from '../../client/project';
  import { Query } from '../../client/query.svelte';
  import { call } from '../../client/session.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import RunStudy from './RunStudy.svelte';

  /** At least one version, the oldest first. */
  let { versions, trait }: { versions: VersionView[]; trait?: string } = $props();

  const MOST_LISTED = 12;

  const chosen = navigation.remembered<{ before?: string; after?: string }>('pair', {});
  const known = (key?: string) => versions.find((version) => version.key === key)?.key;
  const pair = $derived({
    before: known(chosen.before) ?? versions[versions.length - 1].key,
    after: known(chosen.after),
    trait,
  });
  const query = new Query('versions.compare', () => pair);

  const scoreText = (score?: number) => (score === undefined ? 'none' : formatScore(score));

  function moveText({ kind, before, after }: LabelChange) {
    const name = (id?: string) => (id ? labelOf(kind, id).name : 'none');
    return `${name(before)} → ${name(after)}`;
  }
</script>

{#snippet options()}
  {#each versions as { key, name } (key)}<option value={key}>{name}</option>{/each}
{/snippet}

<section class="card stack" aria-label="What changed">
  <div class="row">
    <h2>What changed from</h2>
    <select aria-label="Before" bind:value={() => pair.before, (key) => (chosen.before = key)}>
      {@render options()}
    </select>
    <strong>to</strong>
    <select aria-label="After" bind:value={() => pair.after ?? '', (key) => (chosen.after = key)}>
      {@render options()}
      <option value="">Now</option>
    </select>
  </div>
  <Loaded {query}>
    {#snippet children(found)}
      {const { scores, labels, withheld } = $derived(found)}
      <p>
        {describeDifferences(found)}
        {#if withheld}This leaves out {count(withheld, 'essay')} in your own queue.{/if}
        {#if !scores.length && !labels.length && !pair.after}
          <button class="link" onclick={() => navigation.start('suspects')}>
            Review the suspects
          </button>, and what you change shows here.
        {/if}
      </p>
      {#if scores.length}
        <ul class="plain columns" aria-label="Scores that differ">
          {#each scores.slice(0, MOST_LISTED) as { essay, title, before, after, advised } (essay)}
            <li>
              <button class="link" onclick={() => navigation.go('essay', { essay })}>
                {title}
              </button>
              {scoreText(before)} → {scoreText(after)}
              {#if advised}<span class="tag warn">On advice</span>{/if}
            </li>
          {/each}
          {#if scores.length > MOST_LISTED}
            {const essays = $derived(scores.map(({ essay }) => essay))}
            <li>
              <button
                class="link"
                onclick={() => navigation.showEssays('Scores that differ', essays, trait)}
              >
                All {count(essays.length, 'essay')}
              </button>
            </li>
          {/if}
        </ul>
      {/if}
      {#if labels.length}
        <ul class="plain columns" aria-label="Labels that differ">
          {#each labels as change, at (at)}
            <li>
              <button
                class="link"
                onclick={() => navigation.showEssays(moveText(change), change.essays)}
              >
                {count(change.count, change.kind)}
              </button>
              {moveText(change)}
            </li>
          {/each}
        </ul>
      {/if}
      {#if scores.length || labels.length}
        <RunStudy
          systems={MAIN_SYSTEMS}
          system={DEFAULT_SYSTEM}
          action="Retrain on both"
          run={(system) => call('studies.retrain', { ...pair, system })}
        />
      {/if}
    {/snippet}
  </Loaded>
</section>

<style>
  ul {
    --column: 265px;
    --gap: 4px 16px;
  }
</style>
