<script lang="ts">
  import { percent } from '#shared/domain/words';
  import { figure } from '#shared/learning/evaluation/report';
  import type { SystemResult } from '#shared/learning/evaluation/results';
  import Chart from './Chart.svelte';

  let { systems, selected }: { systems: SystemResult[]; selected: string } = $props();

  const points = $derived(
    systems.flatMap(({ system, curve = [] }) => curve.map((point) => ({ system, ...point }))),
  );
  const own = $derived(points.filter(({ system }) => system === selected));
  const named = $derived(points.filter(({ system }) => system === selected || system === 'Avg'));
  const gain = $derived(1 - own[own.length - 1].s3 / own[own.length - 2].s3);
  const colour = ({ system }: { system: string }) =>
    system === selected ? 'var(--accent)' : 'var(--soft)';
  const title = ({ system, size, s3 }: (typeof points)[number]) =>
    `${system} on ${size} essays: ${figure(s3)}`;
</script>

<section class="card stack" aria-label="Learning curve">
  <h2>Learning curve</h2>
  <Chart
    label={own.map(title).join('; ')}
    draw={(Plot) => ({
      height: 320,
      marginLeft: 46,
      marginRight: 78,
      marginBottom: 38,
      marginTop: 26,
      insetLeft: 12,
      x: {
        type: 'log',
        ticks: own.map(({ size }) => size),
        tickFormat: ',',
        label: 'Training essays',
        labelAnchor: 'center',
        labelArrow: false,
      },
      y: { grid: true, nice: true, label: 'S3 (lower is better)', labelArrow: false },
      marks: [
        Plot.line(points, {
          x: 'size',
          y: 's3',
          z: 'system',
          stroke: 'var(--edge)',
          strokeWidth: 1,
          title: 'system',
        }),
        Plot.line(named, { x: 'size', y: 's3', z: 'system', stroke: colour, strokeWidth: 2 }),
        Plot.dot(named, { x: 'size', y: 's3', fill: colour, r: 3.5, title }),
        Plot.text(
          named,
          Plot.selectLast({
            x: 'size',
            y: 's3',
            z: 'system',
            text: 'system',
            fill: colour,
            textAnchor: 'start',
            dx: 8,
          }),
        ),
      ],
    })}
  />
  <p class="soft small">
    {#if gain >= 0.01}
      The last doubling of the training essays cut {selected}’s squared error by {percent(gain)}, so
      more scores are likely to help.
    {:else}
      The last doubling of the training essays did little for {selected}.
    {/if}
    {#if points.length > named.length}The thin lines are the other systems.{/if}
  </p>
</section>
