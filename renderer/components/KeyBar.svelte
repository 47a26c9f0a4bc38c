<script lang="ts">
  import { scalePoints, type Scale } from '#shared/domain/scale';

  interface Props {
    /** Where a score can be typed, the bar starts with an example from its scale. */
    scale?: Scale;
    keys: ([keys: string[], meaning: string] | false | undefined)[];
  }

  let { scale, keys }: Props = $props();

  function example(scale: Scale): Props['keys'][number] {
    const points = scalePoints(scale).reverse();
    const half = points.find((point) => point % 1 === 0.5);
    if (half) return [[...String(half).slice(0, -1)], `score ${half}`];
    return [[...String(points[1])], `score ${points[1]}`];
  }

  const shown = $derived([scale && example(scale), ...keys].filter((entry) => !!entry));
</script>

<footer class="soft small">
  {#each shown as [names, meaning] (meaning)}
    <span>
      {#each names as name, at (at)}<kbd>{name}</kbd>{/each}{meaning}
    </span>
  {/each}
</footer>

<style>
  footer {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 4px clamp(12px, 1.3vw, 22px);
    padding: 10px 24px;
    border-top: 1px solid var(--line);
  }

  kbd {
    margin-right: 4px;
  }

  @media (max-height: 500px) {
    footer {
      display: none;
    }
  }
</style>
