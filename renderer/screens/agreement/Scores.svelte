<script lang="ts">
  import { SCORE_STATISTICS } from '#shared/agreement/figures';
  import { describeLeftOut } from '#shared/agreement/selection';
  import { statisticsView } from '#shared/agreement/views';
  import type { ScoresReply } from '#shared/api/agreement';
  import { count } from '#shared/domain/words';
  import Beside from './Beside.svelte';
  import Breakdowns from './Breakdowns.svelte';
  import { agreementChoices } from './choices';
  import ConfusionMatrix from './ConfusionMatrix.svelte';
  import FigureTable from './FigureTable.svelte';
  import { tilesOf } from './tiles';
  import Tiles from './Tiles.svelte';

  let { part, leftOut }: { part: ScoresReply['parts'][number]; leftOut: ScoresReply['leftOut'] } =
    $props();
  const choices = agreementChoices();
</script>

<p class="soft">
  From {count(part.overall.essays.length, 'shared essay')}, with 95% intervals. {describeLeftOut(
    leftOut,
  )}
</p>
{#if part.overall.essays.length > 0}
  <Tiles
    tiles={tilesOf(part.overall, [
      'exact',
      'withinHalf',
      'withinOne',
      'mae',
      'mse',
      'kappa',
      'qwk',
    ])}
  />
  <Beside>
    <ConfusionMatrix matrix={part.matrix} />
    <Breakdowns by={part.by} names={SCORE_STATISTICS} bind:statistic={choices.scoreStatistic} />
  </Beside>
  <FigureTable view={statisticsView(part.overall)} />
{/if}
