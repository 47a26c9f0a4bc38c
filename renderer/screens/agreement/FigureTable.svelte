<script lang="ts">
  import type { TableView } from '#shared/agreement/views';
  import type { Snippet } from 'svelte';
  import { agreementView } from './choices';

  /** `controls` stand in place of the title. */
  let { view, controls }: { view: TableView; controls?: Snippet } = $props();
  const { choices, showEssays } = agreementView();
  const along = (share: number) => `${share * 100}%`;
</script>

<section class="card stack" aria-label={view.title}>
  {#if controls}{@render controls()}{:else}<h2>{view.title}</h2>{/if}
  <table style:--across="6px">
    <thead>
      <tr>
        {#each view.columns as column (column)}<th scope="col">{column}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each view.rows as { heading, cells, essays, pair }, row (row)}
        <tr>
          <th scope="row">
            {#if essays?.length}
              <button
                class="link nowrap"
                title="See these essays"
                onclick={() => showEssays(heading, essays)}
              >
                {heading}
              </button>
            {:else}{heading}{/if}
            {#if pair}
              <button
                class="link small only"
                aria-label="Only {heading}"
                onclick={() => (choices.readers = pair)}
              >
                only these
              </button>
            {/if}
          </th>
          {#each cells as { text, aside, bar, flagged, prose }, column (column)}
            <td class={prose ? 'soft' : 'figure'}>
              {#if bar}
                <svg aria-hidden="true">
                  <line class="mark" x1={along(bar.mark)} x2={along(bar.mark)} y2="100%" />
                  <line x1={along(bar.low)} x2={along(bar.high)} y1="50%" y2="50%" />
                  <circle cx={along(bar.value)} cy="50%" r="3.5" />
                </svg>
              {/if}
              {#if flagged}<mark>{text}</mark>{:else}{text}{/if}
              {#if aside}<span class="soft small">{aside}</span>{/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
  {#if view.note}<p class="soft small">{view.note}</p>{/if}
</section>

<style>
  .figure {
    white-space: nowrap;
  }

  .figure span {
    margin-left: 3px;
  }

  button.only {
    margin-left: 8px;
    color: var(--soft);
    font-weight: 400;
  }

  mark {
    margin: 0 -3px;
    padding: 1px 3px;
    border-radius: 4px;
    background: var(--warn-wash);
    color: var(--warn);
    font-weight: 700;
  }

  svg {
    width: clamp(56px, 8vw, 130px);
    height: 16px;
    margin-right: 10px;
    overflow: visible;
    fill: var(--accent);
    vertical-align: middle;
  }

  line {
    stroke: var(--accent);
    stroke-width: 1.5;
  }

  .mark {
    stroke: var(--edge);
    stroke-width: 1;
  }
</style>
