<script lang="ts">
  import type { Dot, RunPlots } from '#shared/api/runs';
  import { formatScore } from '#shared/domain/scale';
  import { count } from '#shared/domain/words';
  import type { RenderFunction } from '@observablehq/plot';
  import Chart from './Chart.svelte';

  let { plots, onselect }: { plots: RunPlots; onselect(title: string, essays: string[]): void } =
    $props();
  const { dots, scale } = $derived(plots);
  const domain = $derived([scale.min, scale.max]);

  const describe = ({ gold, raw }: Dot) =>
    `Gold ${formatScore(gold)}, predicted about ${formatScore(raw)}`;

  const clickable: RenderFunction = (index, scales, values, dimensions, context, next) => {
    const group = next!(index, scales, values, dimensions, context)!;
    group.style.cursor = 'pointer';
    group.querySelectorAll('circle').forEach((circle, at) => {
      const dot = dots[index[at]];
      circle.onclick = () => onselect(describe(dot), dot.essays);
    });
    return group;
  };
</script>

<section class="card stack" aria-label="Predicted against gold">
  <h2>Predicted against gold</h2>
  <Chart
    label="Each essay’s prediction against its gold score. The confusion matrix has the same in numbers."
    draw={(Plot) => ({
      height: 320,
      inset: 14,
      marginBottom: 38,
      marginTop: 26,
      grid: true,
      x: { domain, label: 'Gold score', labelAnchor: 'center', labelArrow: false },
      y: { domain, label: 'Best guess', labelArrow: false },
      r: { range: [0, 11], domain: [0, Math.max(6, ...dots.map((dot) => dot.count))] },
      marks: [
        Plot.line(domain, {
          x: Plot.identity,
          y: Plot.identity,
          strokeDasharray: '4 4',
          strokeWidth: 1,
        }),
        Plot.dot(dots, {
          x: 'gold',
          y: 'raw',
          r: 'count',
          fill: 'var(--accent)',
          fillOpacity: 0.45,
          stroke: 'var(--accent)',
          strokeWidth: 0.8,
          title: (dot) => `${describe(dot)}: ${count(dot.count, 'essay')}`,
          render: clickable,
        }),
      ],
    })}
  />
  <p class="soft small">
    A perfect system would keep to the dashed line. A larger dot holds more essays; choose one to
    see them.
  </p>
</section>
