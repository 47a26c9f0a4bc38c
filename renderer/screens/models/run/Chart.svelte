<!-- A plot that fills its width. `draw` is given the library, which loads only when one is shown. -->
<script lang="ts">
  import type * as Plot from '@observablehq/plot';

  interface Props {
    label: string;
    draw(plot: typeof Plot): Plot.PlotOptions;
  }

  let { label, draw }: Props = $props();
  let width = $state(0);
  let library = $state.raw<typeof Plot>();
  void import('@observablehq/plot').then((loaded) => (library = loaded));

  function show(holder: HTMLElement) {
    if (!library || !width) return;
    const style = { font: '12px var(--sans)', color: 'var(--soft)', overflow: 'visible' };
    const plot = library.plot({ width, style, ...draw(library) });
    plot.ariaHidden = 'true';
    holder.replaceChildren(plot);
  }
</script>

<div role="img" aria-label={label} bind:clientWidth={width} {@attach show}></div>

<style>
  div {
    min-height: 300px;
  }
</style>
