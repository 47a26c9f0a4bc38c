<script lang="ts">
  import { LABEL_STATISTICS } from '#shared/agreement/figures';
  import type { LabelResult } from '#shared/agreement/labels';
  import { describeLabelsLeftOut } from '#shared/agreement/selection';
  import { labelsView, statisticsView } from '#shared/agreement/views';
  import { count } from '#shared/domain/words';
  import { session } from '../../client/session.svelte';
  import ConfusionMatrix from '../../components/ConfusionMatrix.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import Beside from './Beside.svelte';
  import Breakdowns from './Breakdowns.svelte';
  import { agreementView } from './choices';

  import FigureTable from './FigureTable.svelte';

  let { result }: { result: LabelResult } = $props();
  const { kind, overall } = $derived(result);
  const { choices, showEssays } = agreementView();
</script>

{#if overall.units === 0}
  <EmptyState title="No {kind} has two labels yet">
    A label counts once a reader confirms or changes it. Two people who both leave a suggestion
    alone have not agreed.
  </EmptyState>
{:else}
  <p class="soft">
    From {count(overall.units, kind)} in {count(overall.essays.length, 'essay')} that two or more readers
    confirmed or changed. {describeLabelsLeftOut(result)}
    {#if session.overview.counts.adjudicate}<button
        class="link"
        onclick={() => navigation.go('adjudicate')}
      >
        Settle differences
      </button>{/if}
  </p>
  <FigureTable view={statisticsView(overall)} />
  <Beside>
    <ConfusionMatrix
      matrix={result.matrix}
      onselect={showEssays}
      names={result.labels.map(({ name }) => name)}
    />
    <FigureTable view={labelsView(result)} />
  </Beside>
  <Breakdowns by={result.by} names={LABEL_STATISTICS} bind:statistic={choices.labelStatistic} />
{/if}
