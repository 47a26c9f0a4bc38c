<script lang="ts">
  import { SCORE_STATISTICS } from '#shared/agreement/figures';
  import { describeLeftOut } from '#shared/agreement/selection';
  import { statisticsView } from '#shared/agreement/views';
  import type { ScoresReply } from '#shared/api/agreement';
  import { count } from '#shared/domain/words';
  import ConfusionMatrix from '../../components/ConfusionMatrix.svelte';
  import Beside from './Beside.svelte';
  import Breakdowns from './Breakdowns.svelte';
  import { agreementView } from './choices';

  import FigureTable from './FigureTable.svelte';
  import { tilesOf } from './tiles';
  import Tiles from './Tiles.svelte';

  let { part, leftOut }: { part: ScoresReply['parts'][number]; leftOut: ScoresReply['leftOut'] } =
    $props();
  const { choices, showEssays } = agreementView();
</script>

<p class="soft">
  From {count(part.overall.essays.length, 'shared essay')}, with 95% intervals. {describeLeftOut(
    leftOut,
  )}
</p>
{#if part.overall.essays.length > 0}
  <Tiles
    tiles={tilesOf(part.overall, ['exact', 'withinHalf', 'withinOne', 'mae', 'kappa', 'qwk'])}
  />
  <Beside>
    <ConfusionMatrix matrix={part.matrix} onselect={showEssays} />
    <Breakdowns by={part.by} names={SCORE_STATISTICS} bind:statistic={choices.scoreStatistic} />
  </Beside>
  <FigureTable view={statisticsView(part.overall)} />
{/if}
