<script lang="ts">
  import { count, decimal, grouped, signed } from '#shared/domain/words';
  import { LEAST_SUBGROUP, type Fitness } from '#shared/learning/evaluation/fitness';
  import { figure } from '#shared/learning/evaluation/report';
  import Bar from './Bar.svelte';

  let { fitness, onselect }: { fitness: Fitness; onselect(value: string): void } = $props();
  const { subgroups, ungrouped } = $derived(fitness);
  const reach = $derived(Math.max(0.3, ...subgroups.map(({ difference }) => Math.abs(difference))));
</script>

{#if subgroups.length}
  <table aria-label="Subgroups">
    <thead>
      <tr>
        <th>Group</th>
        {#each ['Essays', 'Mean gold', 'Mean predicted', 'QWK', 'Difference'] as heading (heading)}<th
            class="number"
          >
            {heading}
          </th>{/each}
        <td colspan="2"></td>
      </tr>
    </thead>
    <tbody>
      {#each subgroups as { value, n, meanGold, meanScore, qwk, difference, margin, flagged } (value)}
        <tr>
          <td><button class="link" onclick={() => onselect(value)}>{value}</button></td>
          <td class="number">{grouped(n)}</td>
          <td class="number">{decimal(meanGold)}</td>
          <td class="number">{decimal(meanScore)}</td>
          <td class="number">{figure(qwk)}</td>
          <td class="number">
            {signed(difference)} <span class="soft small">± {decimal(margin)}</span>
          </td>
          <td><Bar share={difference / reach} /></td>
          <td>
            {#if flagged}
              <span class={['tag', Math.abs(difference) > margin ? 'bad' : 'warn']}>
                Scored {difference > 0 ? 'higher' : 'lower'}{Math.abs(difference) > margin
                  ? ''
                  : ', could be chance'}
              </span>
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}
<p class="soft small">
  The difference is how much higher the system places a group than people do, in standard
  deviations.
  {#if ungrouped}Not shown: {count(ungrouped, 'essay')} with no value, or in a group of fewer than {LEAST_SUBGROUP}.{/if}
</p>
