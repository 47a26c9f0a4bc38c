<!-- Why the model gave its score, and the scored essays most like this one. -->
<script lang="ts">
  import type { OutputOf } from '#shared/api/table';
  import { formatScore } from '#shared/domain/scale';
  import { decimal, signed } from '#shared/domain/words';
  import { mainReasons } from '#shared/learning/combined/wording';
  import { sumBy } from 'es-toolkit';
  import { navigation } from '../../../shell/navigation.svelte';
  import Bar from '../run/Bar.svelte';

  let { explained }: { explained: NonNullable<OutputOf<'duties.explain'>> } = $props();

  const { baseline, reasons, similar = [], heldOut } = $derived(explained);
  let showsAll = $state(false);
  const shown = $derived(showsAll ? reasons : mainReasons(reasons));
  const largest = $derived(Math.max(...shown.map(({ effect }) => Math.abs(effect))));
  const likeness = (similarity: number) =>
    similarity > 0.9 ? 'Nearly the same text' : similarity > 0.4 ? 'Much alike' : 'Somewhat alike';
</script>

<section class="card stack" aria-label="Reasons">
  <div class="row">
    <h2>What raised and lowered it</h2>
    {#if mainReasons(reasons).length < reasons.length}
      <button class="link push" onclick={() => (showsAll = !showsAll)}>
        {showsAll ? 'Show the main reasons' : 'Show every reason'}
      </button>
    {/if}
  </div>
  <table>
    <tbody>
      <tr>
        <th scope="row" colspan="3">A typical essay</th>
        <td class="number">{decimal(baseline)}</td>
      </tr>
      {#each shown as { name, text, effect } (name)}
        <tr>
          <th scope="row" class="nowrap">{name}</th>
          <td class="soft">{text}</td>
          <td><Bar share={effect / largest} /></td>
          <td class="number">{signed(effect)}</td>
        </tr>
      {/each}
      <tr>
        <th scope="row" colspan="3">Best guess for this essay</th>
        <td class="number">
          <strong>{decimal(baseline + sumBy(reasons, ({ effect }) => effect))}</strong>
        </td>
      </tr>
    </tbody>
  </table>
  <p class="soft small">
    These are the very parts of the model’s sum. They tell what went with higher scores in the
    essays that it learned from, not what makes writing good. Its score is that sum, moved away from
    the average to match the spread of people’s scores, and rounded.
    {#if heldOut}Without this essay’s gold score, it would give {formatScore(heldOut.score)}.{/if}
  </p>
</section>

{#if similar.length}
  <section class="card stack" aria-label="Most similar scored essays">
    <h2>The most similar scored essays</h2>
    <table>
      <thead><tr><th>Essay</th><th>To the model</th><th class="number">Gold score</th></tr></thead>
      <tbody>
        {#each similar as { key, title, id, gold, similarity } (key)}
          <tr>
            <th scope="row">
              <button class="link" onclick={() => navigation.go('essay', { essay: key })}>
                {title}
              </button>
              <span class="soft small">{id}</span>
            </th>
            <td>{likeness(similarity)}</td>
            <td class="number">{formatScore(gold)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </section>
{/if}
