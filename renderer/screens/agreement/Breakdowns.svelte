<!-- One statistic of the user's choice, beside exact agreement, for each reader, pair, set or period. -->
<script lang="ts" generics="Name extends Statistic">
  import type { Breakdowns } from '#shared/agreement/comparisons';
  import type { Figures, Statistic } from '#shared/agreement/figures';
  import { METRICS } from '#shared/agreement/metrics';
  import { BREAKDOWNS, breakdownView, tellingBreakdowns } from '#shared/agreement/views';
  import { uniq } from 'es-toolkit';
  import Tabs from '../../components/Tabs.svelte';
  import { agreementView } from './choices';
  import FigureTable from './FigureTable.svelte';

  interface Props {
    by: Breakdowns<Figures<Name>>;
    names: readonly Name[];
    statistic: Name;
  }

  let { by, names, statistic = $bindable() }: Props = $props();
  const { choices } = agreementView();
  const telling = $derived(tellingBreakdowns(by));
  const current = $derived(telling.includes(choices.breakdown) ? choices.breakdown : telling[0]);
  const tabs = $derived(Object.fromEntries(telling.map((name) => [name, BREAKDOWNS[name].title])));
</script>

{#if telling.length > 0}
  <FigureTable view={breakdownView(by, current, uniq([names[0], statistic]))}>
    {#snippet controls()}
      <div class="row">
        <Tabs {tabs} bind:current={() => current, (name) => (choices.breakdown = name)} />
        <select class="push" aria-label="Statistic" bind:value={statistic}>
          {#each names as name (name)}<option value={name}>{METRICS[name].name}</option>{/each}
        </select>
      </div>
    {/snippet}
  </FigureTable>
{/if}
