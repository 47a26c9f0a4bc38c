<script lang="ts">
  import type { ScoreFeedback } from '#shared/agreement/feedback';
  import { formatValue } from '#shared/agreement/metrics';
  import { describeSeconds } from '#shared/agreement/views';
  import { describeScale } from '#shared/domain/scale';
  import { count, percent, signed } from '#shared/domain/words';
  import { navigation } from '../../shell/navigation.svelte';
  import Findings from '../agreement/Findings.svelte';
  import ScaleUse from '../agreement/ScaleUse.svelte';
  import Tiles from '../agreement/Tiles.svelte';

  let { part, trait, namesScale }: { part: ScoreFeedback; trait?: string; namesScale: boolean } =
    $props();
  const { own, team, gap, seconds, checks } = $derived(part);

  const showEssays = (title: string, essays: string[]) =>
    navigation.showEssays(title, essays, trait);

  const besideTeam = (name: string, statistic: keyof typeof own) => ({
    name,
    value: formatValue(statistic, own[statistic].value),
    reading: `whole team: ${formatValue(statistic, team[statistic].value)}`,
  });
  const tiles = $derived([
    besideTeam('Same score as partner', 'exact'),
    besideTeam('Points apart, on average', 'mae'),
    besideTeam('Weighted kappa (1 is best)', 'qwk'),
    { name: 'Your mean, less theirs', value: signed(gap), reading: 'minus is harsher' },
    ...(seconds
      ? [{ name: 'Usual time an essay', value: describeSeconds(seconds), reading: 'while active' }]
      : []),
    ...(checks
      ? [
          {
            name: 'Close on check essays',
            value: percent(checks.close),
            reading: `of ${count(checks.essays, 'essay')}`,
          },
        ]
      : []),
  ]);
</script>

{#if namesScale}<h2>Scores from {describeScale(part.scale)}</h2>{/if}
<Findings findings={part.findings} onselect={showEssays} />
<Tiles {tiles} />
<section class="card stack" style:--chart-height="110px">
  <h2>Your use of the scale</h2>
  <ScaleUse
    bands={part.bands}
    used={part.used}
    onchoose={(band, essays) => showEssays(`You gave ${band}`, essays)}
  />
  <p class="soft small">
    In each pair of bars the left is your scores and the right your partners’, on the same {count(
      part.shared,
      'essay',
    )}. Choose a bar to see its essays.
  </p>
</section>
