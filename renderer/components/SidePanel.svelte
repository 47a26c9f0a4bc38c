<!-- An essay on the left and the panel that works on it on the right; each scrolls by itself. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { focus } from './focus';

  interface Props {
    /** Names the panel for screen readers. */
    label: string;
    width?: number;
    children: Snippet;
    panel: Snippet;
    /** Stays in view at the foot of the panel. */
    foot?: Snippet;
  }

  let { label, width = 316, children, panel, foot }: Props = $props();
</script>

<div class="split" style:--width="{width}px">
  <!-- It scrolls, so it is reachable by keyboard, and the keys go to it from the start. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <section class="page" aria-label="Essay" tabindex="0" {@attach focus}>
    {@render children()}
  </section>
  <aside aria-label={label}>
    <div class="sections">{@render panel()}</div>
    {#if foot}<div class="foot">{@render foot()}</div>{/if}
  </aside>
</div>

<style>
  .split {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) var(--width);
    min-height: 0;
  }

  .page {
    position: relative;
    padding: 26px 28px 60px 20px;
    overflow-y: auto;
    outline: none;
  }

  aside {
    display: flex;
    flex-direction: column;
    border-left: 1px solid var(--line);
    background: var(--card);
    font-size: 13px;
  }

  .sections {
    position: relative;
    padding: 0 20px;
    overflow-y: auto;
  }

  .sections > :global(section) {
    display: flex;
    flex-direction: column;
    gap: 7px;
    padding: 14px 0;
  }

  .sections > :global(section + section) {
    border-top: 1px solid var(--line);
  }

  .sections :global(h2) {
    font-size: 13px;
  }

  .foot {
    display: grid;
    gap: 8px;
    margin: 0 20px;
    padding: 14px 0;
    border-top: 1px solid var(--line);
  }

  @media (max-width: 760px) {
    .split {
      grid-template-columns: minmax(0, 1fr) 45%;
    }

    .page {
      padding: 14px 12px;
    }

    .sections {
      padding: 0 12px;
    }

    .foot {
      margin: 0 12px;
    }
  }

  /* A foot that stayed in view would leave no room for the rest. */
  @media (max-height: 500px) {
    aside {
      display: block;
      overflow-y: auto;
    }
  }
</style>
